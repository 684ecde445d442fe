#pragma once

#include "core/rows/search.h"

namespace asmheat {

/// The stops before and after the current one, each with the nearest last.
template<typename Stop>
struct History
{
    void leave(Stop here)
    {
        back.push_back(std::move(here));
        forward.clear();
    }

    bool canStep(Direction direction) const { return !(direction == Direction::Forward ? forward : back).empty(); }

    /// The stop to go to, as `step` returns too. There must be one.
    const Stop& next(Direction direction) const { return (direction == Direction::Forward ? forward : back).back(); }

    Stop step(Direction direction, Stop here)
    {
        auto [from, to] = direction == Direction::Forward ? std::tie(forward, back) : std::tie(back, forward);
        to.push_back(std::move(here));
        Stop stop = std::move(from.back());
        from.pop_back();
        return stop;
    }

    std::vector<Stop> back;
    std::vector<Stop> forward;
};

} // namespace asmheat
