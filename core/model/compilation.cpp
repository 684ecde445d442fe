#include "core/model/compilation.h"

#include <algorithm>
#include <tuple>

namespace asmheat {

namespace {

/// No instruction set has a longer instruction, so a larger step means that someone cut lines out.
constexpr Address longestInstruction = 16;
/// Where a log has no version numbers, regions of one name that lie further apart are taken for two compilations.
constexpr Address widestGapInOneMethod = 16 * Address{1024};

struct Extent
{
    int region;
    Address first;
    Address last;
};

bool beginsMethod(const Region& region)
{
    return std::ranges::any_of(region.instructions, [](const Instruction& instruction) {
        return instruction.preamble.contains("{method}") || instruction.preamble.contains("Entry Point]");
    });
}

bool continuesCompilation(const Region& region, Address first, Address lastSoFar)
{
    const Origin& origin = region.origin;
    if (origin.version || origin.compileId || (region.isRecovered && first <= lastSoFar))
        return true;
    // An overlapping listing that is no region of JMH's is a later method in reused memory.
    if (first <= lastSoFar)
        return region.rank.has_value();
    return origin.method.isNamed() && first - lastSoFar <= widestGapInOneMethod && !beginsMethod(region);
}

struct PrintedCopy
{
    const Region* region;
    int index;

    const Instruction& instruction() const { return region->instructions[index]; }

    bool followsPredecessor(Address predecessor) const
    {
        return index > 0 && region->instructions[index - 1].address == predecessor;
    }
};

/// Regions overlap, and each cuts off the comments at its ends, so keep the most complete copy.
void absorb(Compilation& compilation, const PrintedCopy& copy)
{
    const int index = compilation.all().last();
    Instruction& kept = compilation.instructions[index];
    const Instruction& other = copy.instruction();
    if (std::ranges::count(other.comments, '\n') > std::ranges::count(kept.comments, '\n'))
        kept.comments = other.comments;
    if (index > 0) {
        const Address predecessor = compilation.instructions[index - 1].address;
        const Address reach = compilation.isHexDump ? 4 * longestInstruction : longestInstruction;
        if (copy.followsPredecessor(predecessor) && kept.address - predecessor <= reach) {
            compilation.gapBefore[index] = false;
            kept.preamble = other.preamble;
        }
    }
    for (int event = 0; event < compilation.heat.events(); ++event) {
        if (!compilation.heat.at(index, event) && (!other.heatUncertain || kept.line == other.line))
            compilation.heat.set(index, event, copy.region->heat.at(copy.index, event));
    }
}

} // namespace

std::optional<int> Compilation::indexOf(Address address) const
{
    const auto found = std::ranges::lower_bound(instructions, address, {}, &Instruction::address);
    if (found == instructions.end() || found->address != address)
        return std::nullopt;
    return static_cast<int>(found - instructions.begin());
}

std::vector<std::vector<int>> groupByCompilation(const Report& report)
{
    std::vector<Extent> extents;
    for (const int index : indicesOf(report.regions)) {
        const auto& instructions = report.regions[index].instructions;
        if (instructions.empty())
            continue;
        // Its number tells its compilation, and its instructions need not be read.
        if (const Origin& origin = report.regions[index].origin; origin.version || origin.compileId) {
            extents.push_back({index, 0, 0});
            continue;
        }
        const auto [first, last] = std::ranges::minmax(instructions | std::views::transform(&Instruction::address));
        extents.push_back({index, first, last});
    }
    const auto originOf = [&report](const Extent& extent) -> const Origin& {
        return report.regions[extent.region].origin;
    };
    std::ranges::stable_sort(extents, {}, [&originOf](const Extent& extent) {
        const Origin& origin = originOf(extent);
        return std::tie(origin.method, origin.source, origin.version, origin.compileId, extent.first);
    });

    std::vector<std::vector<int>> groups;
    Address last = 0;
    for (const int index : indicesOf(extents)) {
        const Extent& extent = extents[index];
        if (index == 0 || originOf(extent) != originOf(extents[index - 1]) ||
            !continuesCompilation(report.regions[extent.region], extent.first, last)) {
            groups.emplace_back();
            last = 0;
        }
        groups.back().push_back(extent.region);
        last = std::max(last, extent.last);
    }
    for (auto& group : groups)
        std::ranges::sort(group);
    std::ranges::sort(groups);
    return groups;
}

std::vector<std::vector<int>> hotCompilations(const Report& report)
{
    constexpr double leastShare = 0.01;
    std::vector<double> heat;
    double all = 0;
    for (const Region& region : report.regions) {
        heat.push_back(valueOf(region.heatOfLines()));
        all += region.rank ? 0 : heat.back();
    }
    const bool hasPrinted = std::ranges::any_of(
        report.regions, [](const Region& region) { return region.rank && !region.instructions.empty(); });
    std::vector<std::vector<int>> groups = groupByCompilation(report);
    const auto isPrinted = [&report](const std::vector<int>& group) {
        return report.regions[group.front()].rank.has_value();
    };
    std::erase_if(groups, [&](const std::vector<int>& group) {
        return !isPrinted(group) && (all > 0 ? heat[group.front()] < leastShare * all : hasPrinted);
    });
    std::ranges::stable_sort(groups, {}, [&](const std::vector<int>& group) {
        return isPrinted(group) ? std::pair(0, 0.0) : std::pair(1, -heat[group.front()]);
    });
    return groups;
}

Compilation mergeRegions(const Report& report, std::vector<int> regions)
{
    std::vector<PrintedCopy> copies;
    for (const int regionIndex : regions) {
        const Region& region = report.regions[regionIndex];
        for (const int index : indicesOf(region.instructions))
            copies.push_back({&region, index});
    }
    std::ranges::stable_sort(copies, {}, [](const PrintedCopy& copy) {
        return std::pair(copy.instruction().address, copy.instruction().heatUncertain);
    });

    const Region& hottest = report.regions[regions.front()];
    Compilation compilation{.origin = hottest.origin,
                            .regions = std::move(regions),
                            .heat = HeatTable(countOf(copies), countOf(report.events)),
                            .isHexDump = hottest.body == RegionBody::HexDump,
                            .hidesHeat = hottest.hidesHeat};
    for (const PrintedCopy& copy : copies) {
        auto& instructions = compilation.instructions;
        if (instructions.empty() || instructions.back().address != copy.instruction().address) {
            compilation.gapBefore.push_back(!instructions.empty());
            instructions.push_back(copy.instruction());
        }
        absorb(compilation, copy);
        compilation.trailer = copy.region->trailer;
    }
    return compilation;
}

} // namespace asmheat
