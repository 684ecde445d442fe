#pragma once

#include "widgets/state/history.h"

#include <functional>

class QWidget;

namespace asmheat {

class Selection;

/// Back and forward. The selection has a history, and each comparison its own; this joins them where one tab led to
/// another.
class Trail
{
public:
    Trail(Selection& selection, std::function<void(QWidget&)> showPage)
        : m_selection(selection)
        , m_showPage(std::move(showPage))
    {
    }

    void cross(QWidget& from, QWidget& to);
    /// For a page that closes.
    void forget(const QWidget& page);

    bool canRetrace(const QWidget& page, Direction direction) const;
    void retrace(const QWidget& page, Direction direction);

private:
    struct Stop
    {
        QWidget* page = nullptr;
        /// How long the way back was within the page's own history.
        std::size_t steps = 0;
    };

    struct Crossing
    {
        Stop from;
        Stop to;
    };

    std::size_t stepsIn(const QWidget& page) const;
    bool canStepWithin(const QWidget& page, Direction direction) const;
    void stepWithin(const QWidget& page, Direction direction);
    bool crosses(const QWidget& page, Direction direction) const;

    Selection& m_selection;
    std::function<void(QWidget&)> m_showPage;
    History<Crossing> m_crossings;
};

} // namespace asmheat
