#include "core/compare/shape_index.h"

#include "core/compare/sequence.h"

namespace asmheat {

namespace {

constexpr int mostCandidates = 16;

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

} // namespace

void ShapeIndex::add(const Side& side)
{
    for (const std::size_t key : keysOfCode(side, Scope::All)) {
        if (std::vector<int>& shapes = m_shapesWith[key]; shapes.empty() || shapes.back() != m_count)
            shapes.push_back(m_count);
    }
    ++m_count;
}

std::vector<int> ShapeIndex::nearestTo(const Side& side) const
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

std::vector<int> ShapeIndex::candidatesFor(const Side& side) const
{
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

} // namespace asmheat
