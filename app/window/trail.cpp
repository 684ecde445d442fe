#include "app/window/trail.h"

#include "widgets/compare/comparison_page.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/selection.h"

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
    if (crosses(page, direction))
        return true;
    if (const ComparisonView* view = comparisonIn(page))
        return view->history().canStep(direction);
    return followsSelection(page) && m_selection.history().canStep(direction);
}

QWidget* Trail::retrace(const QWidget& page, Direction direction)
{
    if (crosses(page, direction)) {
        const Crossing crossing = m_crossings.step(direction, m_crossings.next(direction));
        return (direction == Direction::Forward ? crossing.to : crossing.from).page;
    }
    if (ComparisonView* view = comparisonIn(page))
        view->retrace(direction);
    else if (followsSelection(page))
        m_selection.retrace(direction);
    return nullptr;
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
