#include "core/findings/forks/fork_fact.h"

namespace asmheat {

/// Whether the JIT made the same hot code in every fork:
///     fork 1: shape A, 2872 ops/min
///     fork 2: shape B, 2699 ops/min
std::vector<ShapeCount> ShapeCount::findIn(const LogPtr& log, int benchmark)
{
    const std::vector<Shape>& shapes = shapesOf(log, benchmark).all;
    ShapeCount found{.shapes = countOf(shapes)};
    for (const Shape& shape : shapes) {
        found.forks += countOf(shape.forks);
        if (shape.spread && (!found.agreement || shape.spread->percent > found.agreement->percent))
            found.agreement = shape.spread;
    }
    if (found.forks < 2)
        return {};
    if (const auto best = shapes.front().score, worst = shapes.back().score; best > 0 && worst > 0)
        found.gapPercent = (std::max(*worst / *best, *best / *worst) - 1) * 100;
    if (found.agreement && found.agreement->isNotable())
        found.agreement.reset();
    // Forks cannot be said to agree more closely than they were printed.
    for (const Fork& fork : log->benchmarks[benchmark].forks) {
        if (found.agreement && fork.score > 0 && !fork.iterations.empty())
            found.agreement->percent =
                std::max(found.agreement->percent, 100 * fork.iterations.front().resolution / *fork.score);
    }
    return {found};
}

} // namespace asmheat
