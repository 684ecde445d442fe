#include "core/findings/explained.h"

namespace asmheat {

Explained::Explained(ForkRef shown, bool sumsForks)
    : fork(std::move(shown))
    , ofAllForks(sumsForks ? profileOfAllForks(fork) : std::nullopt)
{
    constexpr std::size_t mostGroups = 3;
    if (!fork.report().samples)
        return;
    outside = outsideScoreOf(*fork.report().samples);
    for (ThreadGroup& group : outside->groups) {
        group.worksForBenchmark = group.worksForBenchmark && workingThreads.size() < mostGroups;
        if (group.worksForBenchmark)
            workingThreads.push_back({group, profileOf(fork, samplesOf(group))});
    }
}

} // namespace asmheat
