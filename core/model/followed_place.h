#pragma once

#include "core/model/place.h"

namespace asmheat {

/// A place that follows its log through reloads. A run that writes its log anew gets back to a fork only after many of
/// them, so this remembers where it should be, and meanwhile is as near to that as the log allows.
class FollowedPlace
{
public:
    FollowedPlace() = default;
    explicit FollowedPlace(Place place)
        : m_place(std::move(place))
    {
    }

    const Place& place() const { return m_place; }
    /// Whether the log lacks the benchmark or the fork.
    bool isWaiting() const;
    /// Takes the address along, unless an earlier reload is still to be caught up with.
    void moveTo(const LogPtr& reloaded, std::optional<Address> address = std::nullopt);

private:
    /// It holds nothing of the replaced log.
    struct Wanted
    {
        Place indices;
        /// Without its forks.
        Benchmark benchmark;
        bool wasOnlyBenchmark = false;
        Method method;
    };

    Place m_place;
    std::shared_ptr<const Wanted> m_wanted;
};

} // namespace asmheat
