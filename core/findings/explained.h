#pragma once

#include "core/findings/finding.h"
#include "core/profile/threads.h"

namespace asmheat {

/// Other threads that do the benchmark's work. Their shares are of their own samples.
struct WorkingThreads
{
    ThreadGroup group;
    Profile profile;
    Diagnosis diagnosis{profile, {.threads = countOf(group.threads)}};
};

/// All that is said about where one benchmark's time goes.
struct Explained
{
    /// With `sumsForks`, the fork stands for its benchmark.
    Explained(ForkRef shown, bool sumsForks);

    /// The cautions, the findings and all instructions are of this one.
    ForkRef fork;
    std::optional<Profile> ofAllForks;
    /// Absent without stacks.
    std::optional<OutsideScore> outside;
    std::vector<WorkingThreads> workingThreads;

    const Profile& profile() const { return ofAllForks ? *ofAllForks : profileOf(fork); }
};

} // namespace asmheat
