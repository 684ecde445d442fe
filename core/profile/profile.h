#pragma once

#include "core/profile/call_tree.h"
#include "core/profile/hot_loops.h"

namespace asmheat {

/// Where some samples fell. Each member is a stage that takes those before it. Analyses take this, and need not know
/// whose samples they are.
struct Profile
{
    Profile(const HeatScale& heatScale, Attribution attributed, std::shared_ptr<const void> owned = {});

    /// What the rest points into, where the fork does not hold that.
    std::shared_ptr<const void> keptAlive;
    HeatScale scale;
    Attribution attribution;
    CallTree tree;
    /// Hottest first.
    std::vector<HotLoop> loops;

    /// Zero where the log does not say what all samples come to.
    double percent(double weight) const { return scale.percent(weight).value_or(0); }
    double percentWhere(const std::function<bool(const AttributedSample&)>& matches) const;
};

// Each of these lasts only as long as a `ForkRef` to the fork.

/// Of what JMH times.
const Profile& profileOf(const ForkRef& fork);
/// Of some of a fork's samples with stacks, such as one thread's.
Profile profileOf(const ForkRef& fork, const SampleChoice& chosen);
/// Visits the forks in order. Those of a recording take long to read, so it reads and profiles a few at a time.
void visitForks(const LogPtr& log, int benchmark, const std::function<void(const ForkRef&)>& visit);
/// A warning for each fork whose saved files cannot be read.
std::vector<Message> damageIn(const LogPtr& log, int benchmark);
/// The sum of a benchmark's forks with stacks, with the instructions of the one that is given. Absent where it has no
/// others, or where their scores differ.
std::optional<Profile> profileOfAllForks(const ForkRef& shown);

inline const CallTree& callTreeOf(const ForkRef& fork)
{
    return profileOf(fork).tree;
}

} // namespace asmheat
