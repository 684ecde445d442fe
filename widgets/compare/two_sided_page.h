#pragma once

#include "core/model/followed_place.h"

#include <QWidget>

namespace asmheat {

/// A closable tab that sets two places against each other.
class TwoSidedPage : public QWidget
{
    Q_OBJECT

public:
    using QWidget::QWidget;

    const Place& left() const { return m_left.place(); }
    const Place& right() const { return m_right.place(); }
    virtual std::vector<LogPtr> logs() const { return {left().log, right().log}; }
    bool shows(const LogPtr& log) const { return std::ranges::contains(logs(), log); }

    void setSides(FollowedPlace left, FollowedPlace right)
    {
        m_left = std::move(left);
        m_right = std::move(right);
        compareSides();
    }

    virtual void swapSides() { setSides(m_right, m_left); }

    virtual void replaceLog(const LogPtr& old, const LogPtr& reloaded)
    {
        for (FollowedPlace* side : {&m_left, &m_right}) {
            if (side->place().log == old)
                side->moveTo(reloaded);
        }
        compareSides();
    }

protected:
    /// Works the page out anew, and sets its window title for the tab.
    virtual void compareSides() = 0;

    const FollowedPlace& followedLeft() const { return m_left; }
    const FollowedPlace& followedRight() const { return m_right; }

private:
    FollowedPlace m_left;
    FollowedPlace m_right;
};

} // namespace asmheat
