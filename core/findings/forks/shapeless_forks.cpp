#include "core/findings/forks/fork_fact.h"

namespace asmheat {

/// Forks that cannot be told from the others, since their regions hold less than half of the profile:
///     ....[Hottest Region 1]....   15.2%, and no other is printed
std::vector<ShapelessForks> ShapelessForks::findIn(const LogPtr& log, int benchmark)
{
    const std::vector<Fork>& forks = log->benchmarks[benchmark].forks;
    ShapelessForks found;
    for (const auto [fork, shape] : std::views::zip(forks, shapesOf(log, benchmark).ofFork))
        found.count += fork.report && !fork.failed && !shape ? 1 : 0;
    return found.count > 0 && forks.size() > 1 ? std::vector{found} : std::vector<ShapelessForks>();
}

} // namespace asmheat
