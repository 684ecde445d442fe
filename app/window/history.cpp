#include "app/window/history.h"

namespace asmheat {

void History::leave(Stop here)
{
    m_back.push_back(std::move(here));
    m_forward.clear();
}

History::Stop History::step(Direction direction, Stop here)
{
    auto [from, to] = direction == Direction::Forward ? std::tie(m_forward, m_back) : std::tie(m_back, m_forward);
    to.push_back(std::move(here));
    Stop stop = std::move(from.back());
    from.pop_back();
    return stop;
}

void History::forget(const TwoSidedPage& page, const Stop& here)
{
    for (auto* stops : {&m_back, &m_forward}) {
        std::erase_if(*stops, [&page](const Stop& stop) { return stop.page == &page; });
        stops->erase(std::ranges::unique(*stops).begin(), stops->end());
        if (!stops->empty() && stops->back() == here)
            stops->pop_back();
    }
}

void History::replaceLog(const LogPtr& old, const LogPtr& reloaded)
{
    for (auto* stops : {&m_back, &m_forward}) {
        std::erase_if(*stops, [&](const Stop& stop) { return stop.place.place().log == old && !reloaded; });
        for (Stop& stop : *stops) {
            if (stop.place.place().log == old)
                stop.place.moveTo(reloaded);
        }
    }
}

std::optional<FollowedPlace> History::takeLastPlace()
{
    const auto last = std::ranges::find_last(m_back, nullptr, &Stop::page);
    if (last.empty())
        return std::nullopt;
    const FollowedPlace place = last.front().place;
    m_back.erase(last.begin());
    return place;
}

} // namespace asmheat
