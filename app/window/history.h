#pragma once

#include "core/compare/comparison.h"
#include "core/model/followed_place.h"
#include "core/rows/search.h"

namespace asmheat {

class TwoSidedPage;

/// Back and forward, over all tabs.
class History
{
public:
    struct Stop
    {
        /// Null for the tabs that follow the selection, which then was at `place`.
        TwoSidedPage* page = nullptr;
        FollowedPlace place;
        /// In a comparison.
        PairKey pair;

        bool operator==(const Stop& other) const
        {
            return page == other.page && place.place() == other.place.place() && pair == other.pair;
        }
    };

    void leave(Stop here);
    bool canStep(Direction direction) const { return !(direction == Direction::Forward ? m_forward : m_back).empty(); }
    /// There must be a stop to go to.
    Stop step(Direction direction, Stop here);

    /// Drops the stops of a closed page, and those that then lead nowhere new.
    void forget(const TwoSidedPage& page, const Stop& here);
    /// `reloaded` is null for a log that was closed.
    void replaceLog(const LogPtr& old, const LogPtr& reloaded);
    /// Takes the latest place off the way back.
    std::optional<FollowedPlace> takeLastPlace();

private:
    /// Each has the nearest stop last.
    std::vector<Stop> m_back;
    std::vector<Stop> m_forward;
};

} // namespace asmheat
