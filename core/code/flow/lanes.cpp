#include "core/code/flow/lanes.h"

#include <algorithm>
#include <map>

namespace asmheat {

namespace {

/// Bundles by their top.
using Lane = std::map<int, ArrowBundle>;

bool isFree(const Lane& lane, const ArrowBundle& bundle)
{
    const auto below = lane.upper_bound(bundle.bottom());
    return below == lane.begin() || std::prev(below)->second.bottom() < bundle.top();
}

bool hasBackEdge(const ArrowBundle& bundle)
{
    return std::ranges::any_of(bundle.sources, &ArrowBundle::Source::isBackEdge);
}

std::vector<ArrowBundle> bundlesOf(const MachineCode& code)
{
    const auto& blocks = code.graph.blocks;
    std::vector<ArrowBundle> bundles(blocks.size());
    for (const int index : indicesOf(blocks)) {
        if (const auto taken = blocks[index].taken) {
            bundles[*taken].target = blocks[*taken].instructions.begin;
            bundles[*taken].sources.push_back(
                {blocks[index].instructions.last(), code.forest.isBackEdge(index, *taken)});
        }
    }
    std::erase_if(bundles, [](const ArrowBundle& bundle) { return bundle.sources.empty(); });
    return bundles;
}

} // namespace

Lanes assignLanes(const MachineCode& code)
{
    // Loops are long and so come last, but matter most: the outermost lanes are kept for them.
    constexpr int lanesKeptForLoops = 3;
    std::vector<ArrowBundle> bundles = bundlesOf(code);
    std::ranges::stable_sort(bundles, {}, [](const ArrowBundle& bundle) { return bundle.bottom() - bundle.top(); });

    std::vector<Lane> lanes(mostLanes);
    for (ArrowBundle& bundle : bundles) {
        const auto allowed = std::span(lanes).first(mostLanes - (hasBackEdge(bundle) ? 0 : lanesKeptForLoops));
        const auto lane = std::ranges::find_if(allowed, [&bundle](const Lane& each) { return isFree(each, bundle); });
        if (lane != allowed.end())
            lane->emplace(bundle.top(), std::move(bundle));
    }

    Lanes result;
    for (Lane& lane : lanes) {
        if (!lane.empty())
            result.push_back(lane | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>());
    }
    return result;
}

} // namespace asmheat
