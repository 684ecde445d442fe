#include "widgets/state/selection.h"

#include <utility>

namespace asmheat {

namespace {

Cursor cursorAt(const ListingPtr& listing, const Place& place)
{
    const MachineCode& code = listing->code();
    auto current = place.address.and_then([&code](Address address) { return code.compilation.indexOf(address); });
    if (!current && place.loop && *place.loop < countOf(code.forest.loops)) {
        const IndexRange all = code.extentOf(code.forest.loops[*place.loop]);
        // Only a loop that is all in one piece can be selected as a range.
        if (all.size() == code.forest.loops[*place.loop].instructionCount)
            return {listing, all, all.begin};
        current = code.headOf(code.forest.loops[*place.loop]);
    }
    if (!current) {
        const auto& printed = listing->fork().profile().regions[place.region.value_or(0)].instructions;
        current = code.hottestBetween(printed.front().address, printed.back().address);
    }
    return {listing, {*current, *current + 1}, *current};
}

} // namespace

void Selection::goTo(const Place& place)
{
    if (m_place.log)
        Q_EMIT leaving(place != m_place);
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
    Q_EMIT leaving(true);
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

void Selection::replaceLog(const LogPtr& old, const LogPtr& reloaded, const LogPtr& fallback)
{
    if (m_place.log != old)
        return;
    if (!reloaded) {
        setPlace({fallback});
        return;
    }
    const Place wanted = m_beforeReloads.value_or(placeOfCursor());
    const Place moved = wanted.movedTo(reloaded);
    setPlace(moved);
    if (moved.fork != wanted.fork || moved.region.has_value() != wanted.region.has_value())
        m_beforeReloads = wanted;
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
    findCode();
}

void Selection::findCode()
{
    m_job.cancel();
    const Place place = m_place.resolved();
    const auto fork = place.forkRef();
    const ListingPtr shown = m_cursor.listing;
    if (!fork || !place.region || fork->profile().regions[*place.region].instructions.empty()) {
        arrive({});
    } else if (shown && shown->fork() == fork && std::ranges::contains(shown->compilation().regions, *place.region)) {
        arrive(cursorAt(shown, place));
    } else {
        const auto work = [place, fork = *fork](const Job::Handle&) {
            const ListingPtr listing = listingOfRegion(fork, place.region.value_or(0));
            // The first paint needs both, and must not wait for them on the GUI thread.
            listing->idioms();
            listing->inlining();
            return cursorAt(listing, place);
        };
        m_job.start(work, [this](const Cursor& cursor) { arrive(cursor); });
    }
}

void Selection::arrive(const Cursor& cursor)
{
    Q_EMIT arrived(cursor);
    setCursor(cursor);
}

} // namespace asmheat
