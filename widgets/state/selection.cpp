#include "widgets/state/selection.h"

#include "core/findings/finding.h"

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
        const auto& printed = listing->fork().report().regions[place.region.value_or(0)].instructions;
        current = code.hottestBetween(printed.front().address, printed.back().address);
    }
    return {listing, {*current, *current + 1}, *current};
}

} // namespace

void Selection::goTo(const Place& place)
{
    const Place destination = inLatest(place);
    if (!destination.log)
        return;
    if (this->place().log)
        Q_EMIT leaving(destination != this->place());
    setPlace(FollowedPlace(destination));
    Q_EMIT navigated();
}

void Selection::follow(const Link& link)
{
    if (link.slice) {
        Q_EMIT sliceRequested(latest(link.place.log), *link.slice);
    } else if (!link.jmhOption.isEmpty()) {
        if (const LogPtr left = latest(link.place.log), right = latest(link.against.value_or(link.place).log);
            left && right)
            Q_EMIT recordingRequested(left, right, link.jmhOption);
    } else if (link.source && !link.place.region) {
        if (latest(link.place.log) == link.place.log)
            Q_EMIT sourceRequested(*link.place.forkRef(), *link.source);
    } else if (!link.against) {
        // The addresses of a replaced log mean nothing in its successor.
        m_followed = latest(link.place.log) == link.place.log ? std::optional(link) : std::nullopt;
        goTo(link.place);
    } else if (latest(link.place.log) && latest(link.against->log)) {
        Q_EMIT comparisonRequested(inLatest(link.place), inLatest(*link.against));
    }
}

void Selection::goToInstruction(int instruction)
{
    if (!m_cursor.listing)
        return;
    Q_EMIT leaving(true);
    pointAt(instruction);
    Q_EMIT navigated();
}

void Selection::pointAt(int instruction)
{
    if (m_cursor.listing && latest(m_cursor.listing->fork().log))
        setPlace(FollowedPlace(inLatest(m_cursor.listing->placeOf(instruction))));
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

LogPtr Selection::latest(const LogPtr& log) const
{
    const auto found = std::ranges::find(m_successors, log, [](const auto& each) { return each.first.lock(); });
    return log && found != m_successors.end() ? found->second.lock() : log;
}

void Selection::replaceLog(const LogPtr& old, const LogPtr& reloaded, const LogPtr& fallback)
{
    std::erase_if(m_successors, [](const auto& each) { return each.first.expired(); });
    for (auto& successor : m_successors | std::views::values) {
        if (successor.lock() == old)
            successor = reloaded;
    }
    m_successors.emplace_back(old, reloaded);
    m_followed.reset();
    if (place().log != old)
        return;
    FollowedPlace moved = reloaded ? m_place : FollowedPlace({fallback});
    if (reloaded)
        moved.moveTo(reloaded, placeOfCursor().address);
    setPlace(moved);
}

Place Selection::placeOfCursor() const
{
    Place found = place();
    if (m_cursor.listing && m_cursor.listing->fork() == found.resolved().forkRef())
        found.address = m_cursor.listing->code().addressOf(m_cursor.current);
    return found;
}

void Selection::setPlace(FollowedPlace place)
{
    m_place = std::move(place);
    Q_EMIT placeChanged();
    findCode();
}

Place Selection::inLatest(const Place& place) const
{
    const LogPtr log = latest(place.log);
    if (!log || log == place.log)
        return log ? place : Place();
    FollowedPlace followed(place);
    followed.moveTo(log);
    return followed.place();
}

void Selection::findCode()
{
    m_job.cancel();
    const Place place = this->place().resolved();
    const auto fork = place.forkRef();
    const ListingPtr shown = m_cursor.listing;
    if (!fork || !place.region || fork->report().regions[*place.region].instructions.empty()) {
        arrive({});
    } else if (shown && shown->fork() == fork && std::ranges::contains(shown->compilation().regions, *place.region)) {
        arrive(cursorAt(shown, place));
    } else {
        const auto work = [place, fork = *fork](const Job::Handle&) {
            const ListingPtr listing = listingOfRegion(fork, place.region.value_or(0));
            // The first paint needs these, and must not wait for them on the GUI thread.
            findingsOf(fork);
            listing->profiled();
            return cursorAt(listing, place);
        };
        m_job.start(work, [this](const Cursor& cursor) { arrive(cursor); });
    }
}

void Selection::arrive(const Cursor& cursor)
{
    Q_EMIT arrived(cursor);
    setCursor(cursor);
    const auto link = std::exchange(m_followed, {});
    if (!link || !cursor.listing || link->place != place())
        return;
    std::vector<bool> marked(link->marked.empty() ? 0 : cursor.listing->compilation().instructions.size());
    for (const Address address : link->marked) {
        if (const auto index = cursor.listing->compilation().indexOf(address))
            marked[*index] = true;
    }
    emphasise(std::move(marked));
    if (link->source)
        Q_EMIT sourceRequested(cursor.listing->fork(), *link->source);
}

} // namespace asmheat
