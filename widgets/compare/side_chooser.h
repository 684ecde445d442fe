#pragma once

#include "core/model/place.h"

#include <QWidget>

class QComboBox;

namespace asmheat {

class PlainLabel;

/// The bar above one side of a comparison, which changes that side's benchmark, fork or code in place.
class SideChooser : public QWidget
{
    Q_OBJECT

public:
    /// `side` is its accessible name.
    explicit SideChooser(const QString& side, QWidget* parent = nullptr);

    /// With `isOfAllForks`, the place's fork only lends them its code.
    void setPlace(const Place& place, bool isOfAllForks, const QString& remark);

Q_SIGNALS:
    void chosen(const asmheat::Place& place);

private:
    Place m_place;
    QComboBox* m_benchmark;
    QComboBox* m_fork;
    QComboBox* m_region;
    PlainLabel* m_remark;
};

} // namespace asmheat
