#include "app/window/trail.h"

#include "widgets/compare/comparison_page.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/state/selection.h"

namespace asmheat {

namespace {

bool followsSelection(const QWidget& page)
{
    return qobject_cast<const TwoSidedPage*>(&page) == nullptr;
}

ComparisonView* comparisonIn(const QWidget& page)
{
    const auto* comparison = qobject_cast<const ComparisonPage*>(&page);
    return comparison ? &comparison->view() : nullptr;
}

} // namespace

void Trail::cross(QWidget& from, QWidget& to)
{
    if (&from != &to && !(followsSelection(from) && followsSelection(to)))
        m_crossings.leave({{&from, stepsIn(from)}, {&to, stepsIn(to)}});
}

void Trail::forget(const QWidget& page)
{
    for (auto* crossings : {&m_crossings.back, &m_crossings.forward})
        std::erase_if(*crossings,
                      [&page](const Crossing& each) { return each.from.page == &page || each.to.page == &page; });
}

bool Trail::canRetrace(const QWidget& page, Direction direction) const
{
    return crosses(page, direction) || canStepWithin(page, direction);
}

void Trail::retrace(const QWidget& page, Direction direction)
{
    if (!crosses(page, direction)) {
        stepWithin(page, direction);
        return;
    }
    const Crossing crossing = m_crossings.step(direction, m_crossings.next(direction));
    const Stop stop = direction == Direction::Forward ? crossing.to : crossing.from;
    m_showPage(*stop.page);
    // A later crossing may have moved the page's own history on.
    const Direction towards = stepsIn(*stop.page) > stop.steps ? Direction::Backward : Direction::Forward;
    while (stepsIn(*stop.page) != stop.steps && canStepWithin(*stop.page, towards))
        stepWithin(*stop.page, towards);
}

bool Trail::canStepWithin(const QWidget& page, Direction direction) const
{
    if (const ComparisonView* view = comparisonIn(page))
        return view->history().canStep(direction);
    return followsSelection(page) && m_selection.history().canStep(direction);
}

void Trail::stepWithin(const QWidget& page, Direction direction)
{
    if (ComparisonView* view = comparisonIn(page))
        view->retrace(direction);
    else if (followsSelection(page))
        m_selection.retrace(direction);
}

std::size_t Trail::stepsIn(const QWidget& page) const
{
    if (const ComparisonView* view = comparisonIn(page))
        return view->history().back.size();
    return followsSelection(page) ? m_selection.history().back.size() : 0;
}

bool Trail::crosses(const QWidget& page, Direction direction) const
{
    if (!m_crossings.canStep(direction))
        return false;
    const Crossing& crossing = m_crossings.next(direction);
    const Stop& start = direction == Direction::Forward ? crossing.from : crossing.to;
    const bool sharesHistory = start.page == &page || (followsSelection(*start.page) && followsSelection(page));
    return sharesHistory && stepsIn(page) == start.steps;
}

} // namespace asmheat
