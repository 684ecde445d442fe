#include "core/compare/shapes.h"

#include "core/compare/comparison.h"

#include <unordered_map>

namespace asmheat {

namespace {

/// A hash of every two instructions that follow each other, and one of all the hot code.
std::vector<std::size_t> keysOfCode(const Side& side, Scope scope)
{
    std::vector<std::size_t> keys{0};
    std::size_t previous = 0;
    for (const Item& item : sequenceOf(side, {0, countOf(side.compilations)})) {
        const std::size_t own = qHashMulti(item.print.loose, item.print.condition && item.print.condition->isNegated);
        if (item.isHot)
            keys.front() = qHashMulti(keys.front(), own);
        if (item.isHot || scope == Scope::All)
            keys.push_back(qHashMulti(own, item.startsRun ? 0 : previous));
        previous = own;
    }
    return keys;
}

/// Says which of the shapes found so far a fork may have. Comparing it with them all would take quadratic time.
class ShapeIndex
{
public:
    /// The first fork of the next shape.
    void add(const Side& side)
    {
        for (const std::size_t key : keysOfCode(side, Scope::All)) {
            if (std::vector<int>& shapes = m_shapesWith[key]; shapes.empty() || shapes.back() != m_count)
                shapes.push_back(m_count);
        }
        ++m_count;
    }

    /// While there are few shapes, all of them in order. Later, those that share the side's rarest hot code.
    std::vector<int> candidatesFor(const Side& side) const
    {
        constexpr int mostCandidates = 16;
        // Such a fork has all its code, and reading one again to compare it takes long.
        if (side.fork.fork().withSavedFiles)
            return nearestTo(side);
        if (m_count <= mostCandidates)
            return std::views::iota(0, m_count) | std::ranges::to<std::vector>();
        std::vector<std::span<const int>> lists;
        for (const std::size_t key : keysOfCode(side, Scope::Hot)) {
            if (const auto found = m_shapesWith.find(key); found != m_shapesWith.end())
                lists.emplace_back(found->second);
        }
        std::ranges::stable_sort(lists, {}, [](std::span<const int> shapes) { return shapes.size(); });
        std::vector<int> candidates;
        for (const int shape : lists | std::views::join) {
            if (!std::ranges::contains(candidates, shape))
                candidates.push_back(shape);
            if (countOf(candidates) == mostCandidates)
                break;
        }
        return candidates;
    }

private:
    std::vector<int> nearestTo(const Side& side) const
    {
        constexpr int mostNearest = 2;
        constexpr double leastShare = 0.75;
        const std::vector<std::size_t> keys = keysOfCode(side, Scope::Hot);
        std::vector<int> shared(m_count);
        for (const std::size_t key : keys) {
            if (const auto found = m_shapesWith.find(key); found != m_shapesWith.end())
                std::ranges::for_each(found->second, [&shared](int shape) { ++shared[shape]; });
        }
        std::vector<int> nearest = indicesByLargest(shared, [&shared](int shape) { return shared[shape]; });
        // The first key is of all the hot code in its order, which forks of one shape need not share.
        std::erase_if(nearest, [&](int shape) { return shared[shape] < leastShare * (countOf(keys) - 1); });
        nearest.resize(std::min(countOf(nearest), mostNearest));
        return nearest;
    }

    int m_count = 0;
    std::unordered_map<std::size_t, std::vector<int>> m_shapesWith;
};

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
