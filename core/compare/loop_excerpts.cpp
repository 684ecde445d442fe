#include "core/compare/loop_excerpts.h"

#include <map>

namespace asmheat {

namespace {

bool isInLoop(const Side& side, std::optional<Position> position, Side::LoopRef loop)
{
    return position && &side.codeAt(*position) == loop.code &&
           loop.code->extentOf(*loop.loop).contains(position->instruction);
}

IndexRange pairsOfLoop(const Comparison& comparison, LeftOrRight which, Side::LoopRef loop)
{
    IndexRange pairs{countOf(comparison.pairs), 0};
    for (const int index : indicesOf(comparison.pairs)) {
        if (isInLoop(comparison.side(which), comparison.pairs[index].on(which), loop))
            pairs = {std::min(pairs.begin, index), index + 1};
    }
    return pairs;
}

/// An inner loop never stands against an outer one.
std::optional<Side::LoopRef> hottestLoopLike(const Side& side, Side::LoopRef model)
{
    std::optional<Side::LoopRef> hottest;
    double most = hotLoopPercent;
    for (const FingerprintedCode* compilation : side.compilations) {
        const MachineCode& code = *compilation->code;
        for (const auto [loop, heat] : std::views::zip(code.forest.loops, code.ownHeatOfLoops())) {
            if (heat * compilation->percentPerUnit > most &&
                code.forest.hasInnerLoops(loop) == model.code->forest.hasInnerLoops(*model.loop)) {
                most = heat * compilation->percentPerUnit;
                hottest = {&code, &loop};
            }
        }
    }
    return hottest;
}

std::optional<Side::LoopRef> facingLoop(const Comparison& comparison, LeftOrRight which, Side::LoopRef loop)
{
    const Side& other = comparison.side(opposite(which));
    const auto hottest = comparison.side(which).hottestLoop();
    if (hottest && hottest->loop == loop.loop)
        return hottestLoopLike(other, loop).or_else([&other] { return other.hottestLoop(); });
    std::map<std::pair<int, int>, int> votes;
    for (const int index : indicesOf(comparison.pairs)) {
        const auto positions = comparison.positionsAt(index);
        const auto theirs = positions[opposite(which)];
        if (!theirs || !isInLoop(comparison.side(which), positions[which], loop))
            continue;
        if (const auto inner = other.codeAt(*theirs).loopAt(theirs->instruction))
            ++votes[{theirs->compilation, *inner}];
    }
    if (votes.empty())
        return std::nullopt;
    const auto [compilation, index] =
        std::ranges::max_element(votes, {}, [](const auto& each) { return each.second; })->first;
    const MachineCode* code = other.compilations[compilation]->code;
    return Side::LoopRef{code, &code->forest.loops[index]};
}

} // namespace

std::vector<IndexRange> excerptsOfLoop(const Comparison& comparison, LeftOrRight which, Side::LoopRef loop)
{
    constexpr int widestGap = 12;
    const IndexRange own = pairsOfLoop(comparison, which, loop);
    const auto facing = facingLoop(comparison, which, loop);
    const IndexRange theirs = facing ? pairsOfLoop(comparison, opposite(which), *facing) : own;
    if (own.within(theirs).size() < -widestGap)
        return {own, theirs};
    return {{std::min(own.begin, theirs.begin), std::max(own.end, theirs.end)}};
}

} // namespace asmheat
