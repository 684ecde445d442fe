#include "widgets/state/selection.h"

#include <utility>

namespace asmheat {

void Selection::goTo(const Place& place)
{
    if (m_place.log && place != m_place)
        m_history.leave(placeOfCursor());
    setPlace(place);
    Q_EMIT navigated();
}

void Selection::follow(const Link& link)
{
    if (link.against)
        Q_EMIT comparisonRequested(link.place, *link.against);
    else
        goTo(link.place);
}

void Selection::goToInstruction(int instruction)
{
    if (!m_cursor.listing)
        return;
    m_history.leave(placeOfCursor());
    setPlace(m_cursor.listing->placeOf(instruction));
    Q_EMIT navigated();
}

void Selection::pointAt(int instruction)
{
    if (m_cursor.listing)
        setPlace(m_cursor.listing->placeOf(instruction));
}

void Selection::emphasise(std::vector<bool> instructions)
{
    m_emphasised = std::move(instructions);
    Q_EMIT emphasisChanged();
    if (m_emphasised.empty() || m_emphasised[m_cursor.current])
        return;
    const HeatTable& heat = m_cursor.listing->compilation().heat;
    pointAt(std::ranges::max(indicesOf(m_emphasised), {}, [&](int index) {
        return std::pair<bool, std::optional<double>>(m_emphasised[index], heat.at(index, 0));
    }));
}

void Selection::setCursor(const Cursor& cursor)
{
    if (cursor.listing != m_cursor.listing && !m_emphasised.empty())
        emphasise({});
    if (std::exchange(m_cursor, cursor) != cursor)
        Q_EMIT cursorChanged();
}

void Selection::retrace(Direction direction)
{
    if (!m_history.canStep(direction))
        return;
    setPlace(m_history.step(direction, placeOfCursor()));
    Q_EMIT navigated();
}

void Selection::replaceLog(const LogPtr& old, const LogPtr& reloaded)
{
    for (auto* places : {&m_history.back, &m_history.forward}) {
        for (Place& place : *places) {
            if (place.log == old)
                place = place.movedTo(reloaded);
        }
    }
    if (m_place.log != old)
        return;
    const Place wanted = m_beforeReloads.value_or(placeOfCursor());
    const Place moved = wanted.movedTo(reloaded);
    setPlace(moved);
    if (moved.fork != wanted.fork || moved.region.has_value() != wanted.region.has_value())
        m_beforeReloads = wanted;
}

void Selection::forgetLog(const LogPtr& closed, const LogPtr& fallback)
{
    for (auto* places : {&m_history.back, &m_history.forward})
        std::erase_if(*places, [&closed](const Place& place) { return place.log == closed; });
    Place next = m_place.log == closed ? Place{fallback} : placeOfCursor();
    if (m_place.log == closed && m_history.canStep(Direction::Backward)) {
        next = m_history.back.back();
        m_history.back.pop_back();
    }
    setPlace(next);
}

Place Selection::placeOfCursor() const
{
    Place place = m_place;
    if (m_cursor.listing && m_cursor.listing->fork() == place.resolved().forkRef())
        place.address = m_cursor.listing->code().addressOf(m_cursor.current);
    return place;
}

void Selection::setPlace(Place place)
{
    m_beforeReloads.reset();
    m_place = std::move(place);
    Q_EMIT placeChanged();
}

} // namespace asmheat
