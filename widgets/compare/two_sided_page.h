#pragma once

#include "core/model/place.h"

#include <QWidget>

namespace asmheat {

/// A closable tab that sets two places against each other.
class TwoSidedPage : public QWidget
{
    Q_OBJECT

public:
    using QWidget::QWidget;

    const Place& left() const { return m_left; }
    const Place& right() const { return m_right; }

    void setSides(Place left, Place right)
    {
        m_left = std::move(left);
        m_right = std::move(right);
        compareSides();
    }

    void swapSides() { setSides(m_right, m_left); }

protected:
    /// Works the page out anew, and sets its window title for the tab.
    virtual void compareSides() = 0;

private:
    Place m_left;
    Place m_right;
};

} // namespace asmheat
