#include "core/findings/fork_facts.h"

namespace asmheat {

ForkFacts::ForkFacts(const Benchmark& benchmark, const Shapes& ofForks)
    : shapes(countOf(ofForks.all))
    , failed(indicesWhere(benchmark.forks, [&benchmark](int fork) { return benchmark.forks[fork].failed; }))
{
    for (const int number : indicesOf(ofForks.all)) {
        const std::optional<Spread>& spread = ofForks.all[number].spread;
        withShape += countOf(ofForks.all[number].forks);
        if (spread && spread->isNotable()) {
            const auto& best = ofForks.hottestLoopOfFork[spread->best];
            const auto& worst = ofForks.hottestLoopOfFork[spread->worst];
            spreads.push_back({number, *spread, best && worst ? Sides{*best, *worst} : Sides<LoopFacts>()});
        }
        if (spread && (!agreement || spread->percent > agreement->percent))
            agreement = spread;
    }
    if (agreement && agreement->isNotable())
        agreement.reset();
    for (const auto [fork, shape] : std::views::zip(benchmark.forks, ofForks.ofFork)) {
        withoutShape += fork.report && !fork.failed && !shape ? 1 : 0;
        // Forks cannot be said to agree more closely than they were printed.
        if (agreement && fork.score > 0 && !fork.iterations.empty())
            agreement->percent = std::max(agreement->percent, 100 * fork.iterations.front().resolution / *fork.score);
    }
    if (shapes == 0)
        return;
    if (const auto best = ofForks.all.front().score, worst = ofForks.all.back().score; best > 0 && worst > 0)
        gapPercent = (std::max(*worst / *best, *best / *worst) - 1) * 100;
}

} // namespace asmheat
