#include "core/findings/forks/fork_fact.h"

namespace asmheat {

/// Forks that ran the same instructions and still score differently, perhaps since their loops lie elsewhere:
///     fork 1: shape A, 10.1 ns/op, loop at 64n+0
///     fork 2: shape A, 11.9 ns/op, loop at 64n+48
std::vector<SpreadWithinShape> SpreadWithinShape::findIn(const LogPtr& log, int benchmark)
{
    const Shapes& shapes = shapesOf(log, benchmark);
    std::vector<SpreadWithinShape> found;
    for (const int shape : indicesOf(shapes.all)) {
        if (const auto spread = shapes.all[shape].spread; spread && spread->isNotable()) {
            const auto& best = shapes.hottestLoopOfFork[spread->best];
            const auto& worst = shapes.hottestLoopOfFork[spread->worst];
            found.push_back({shape, *spread, best && worst ? std::optional(Sides{*best, *worst}) : std::nullopt});
        }
    }
    return found;
}

} // namespace asmheat
