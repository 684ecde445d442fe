#pragma once

#include "core/model/place.h"

#include <QMimeData>

namespace asmheat {

/// A row of the region tree while it is dragged. It never leaves the program, so it needs no encoding.
class PlaceMimeData : public QMimeData
{
    Q_OBJECT

public:
    static constexpr QLatin1StringView type{"application/x-asmheat-place"};

    explicit PlaceMimeData(Place place)
        : m_place(std::move(place))
    {
        setData(type, {});
    }

    const Place& place() const { return m_place; }

private:
    Place m_place;
};

} // namespace asmheat
