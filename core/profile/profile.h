#pragma once

#include "core/profile/call_tree.h"
#include "core/profile/hot_loops.h"

namespace asmheat {

/// Where some samples fell. Each member is a stage that takes those before it. Analyses take this, and need not know
/// whose samples they are.
struct Profile
{
    Profile(const HeatScale& heatScale, Attribution attributed);

    HeatScale scale;
    Attribution attribution;
    CallTree tree;
    /// Hottest first.
    std::vector<HotLoop> loops;

    /// Zero where the log does not say what all samples come to.
    double percent(double weight) const { return scale.percent(weight).value_or(0); }
    double percentWhere(const std::function<bool(const AttributedSample&)>& matches) const;
};

/// It lasts as long as a `ForkRef` to the fork.
const Profile& profileOf(const ForkRef& fork);

inline const CallTree& callTreeOf(const ForkRef& fork)
{
    return profileOf(fork).tree;
}

} // namespace asmheat
