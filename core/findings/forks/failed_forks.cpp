#include "core/findings/forks/fork_fact.h"

namespace asmheat {

/// Forks that ended in an exception:
///     # Fork: 2 of 3
///     Iteration   1: <failure>
std::vector<FailedForks> FailedForks::findIn(const LogPtr& log, int benchmark)
{
    const std::vector<Fork>& forks = log->benchmarks[benchmark].forks;
    FailedForks found;
    std::ranges::copy_if(indicesOf(forks), std::back_inserter(found.forks),
                         [&](int fork) { return forks[fork].failed; });
    return found.forks.empty() ? std::vector<FailedForks>() : std::vector{found};
}

} // namespace asmheat
