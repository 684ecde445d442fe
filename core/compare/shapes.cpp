#include "core/compare/shapes.h"

#include "core/compare/comparison.h"
#include "core/compare/shape_index.h"
#include "core/profile/statistics.h"

namespace asmheat {

namespace {

std::optional<double> meanScore(const Benchmark& benchmark, const Shape& shape)
{
    const double count = sumOf(shape.forks, [&benchmark](int fork) { return benchmark.forks[fork].score ? 1 : 0; });
    const double sum = sumOf(shape.forks, [&benchmark](int fork) { return benchmark.forks[fork].score.value_or(0); });
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

Shapes groupByShape(const LogPtr& log, int benchmarkIndex)
{
    const Benchmark& benchmark = log->benchmarks[benchmarkIndex];
    Shapes shapes{.ofFork = std::vector<std::optional<int>>(benchmark.forks.size())};

    ShapeIndex index;
    visitForks(log, benchmarkIndex, [&](const ForkRef& ref) {
        const int fork = ref.forkIndex;
        const Side side(ref);
        shapes.hottestLoopOfFork.push_back(
            side.hottestLoop().transform([](Side::LoopRef hot) { return factsOf(*hot.code, *hot.loop); }));
        shapes.coverageOfFork.push_back(side.coverage);
        shapes.hottestRegionOfFork.push_back(Place::of(side.fork).resolved().region);
        for (const Message& warning : side.fork.report().warnings)
            shapes.warnings << warning.text;
        if (!side.allowsVerdict())
            return;
        const std::vector<int> candidates = index.candidatesFor(side);
        const auto same = std::ranges::find_if(candidates, [&](int shape) {
            return compare(Side({log, benchmarkIndex, shapes.all[shape].forks.front()}), side).hotCodeAgrees;
        });
        if (same != candidates.end()) {
            shapes.all[*same].forks.push_back(fork);
        } else {
            index.add(side);

            shapes.all.push_back({.forks = {fork}});
        }
    });

    shapes.warnings.removeDuplicates();
    std::vector<int> shapedForks;
    for (Shape& shape : shapes.all) {
        shape.score = meanScore(benchmark, shape);
        shape.spread = spreadOf(benchmark, shape.forks);
        appendTo(shapedForks, shape.forks);
    }
    shapes.spread = spreadOf(benchmark, shapedForks);
    const double sign = isHigherBetter(benchmark) ? -1 : 1;
    std::ranges::stable_sort(
        shapes.all, {}, [sign](const Shape& shape) { return std::pair(!shape.score, sign * shape.score.value_or(0)); });
    for (const int shape : indicesOf(shapes.all)) {
        for (const int fork : shapes.all[shape].forks)
            shapes.ofFork[fork] = shape;
    }
    return shapes;
}

} // namespace

const Shapes& shapesOf(const LogPtr& log, int benchmarkIndex)
{
    return log->memo.of(&log->benchmarks[benchmarkIndex], [&] { return groupByShape(log, benchmarkIndex); });
}

} // namespace asmheat
