#pragma once

#include "core/compare/side.h"
#include "core/model/followed_place.h"

#include <QWidget>

namespace asmheat {

/// A closable tab that sets two places against each other.
class TwoSidedPage : public QWidget
{
    Q_OBJECT

public:
    using QWidget::QWidget;

    const Place& left() const { return m_sides.left.place(); }
    const Place& right() const { return m_sides.right.place(); }
    virtual std::vector<LogPtr> logs() const { return {left().log, right().log}; }
    bool shows(const LogPtr& log) const { return std::ranges::contains(logs(), log); }

    void setSides(FollowedPlace left, FollowedPlace right)
    {
        m_sides = {std::move(left), std::move(right)};
        compareSides();
    }

    virtual void swapSides() { setSides(m_sides.right, m_sides.left); }

    virtual void replaceLog(const LogPtr& old, const LogPtr& reloaded)
    {
        for (FollowedPlace* side : {&m_sides.left, &m_sides.right}) {
            if (side->place().log == old)
                side->moveTo(reloaded);
        }
        compareSides();
    }

protected:
    /// Works the page out anew, and sets its window title for the tab.
    virtual void compareSides() = 0;

    const Sides<FollowedPlace>& followed() const { return m_sides; }

private:
    Sides<FollowedPlace> m_sides;
};

} // namespace asmheat
