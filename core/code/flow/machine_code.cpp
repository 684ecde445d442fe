#include "core/code/flow/machine_code.h"

#include "core/code/flow/operations.h"

#include <algorithm>

namespace asmheat {

MachineCode::MachineCode(Compilation merged)
    : compilation(std::move(merged))
    , isa(&instructionSetOf(compilation.isHexDump ? std::span<const Instruction>() : compilation.instructions))
    , operations(operationsOf(compilation, *isa))
    , graph(buildFlowGraph(compilation, operations, *isa))
    , forest(findLoops(graph))
{
}

std::optional<std::vector<MachineCode::Effect>> MachineCode::effectsIn(std::span<const int> blocks) const
{
    std::vector<Effect> effects;
    for (const int index : instructionsIn(blocks)) {
        if (operations[index].isPadding)
            continue;
        Semantics semantics = semanticsAt(index);
        auto sideEffects = isa->sideEffectsOf(operations[index], semantics);
        if (!sideEffects || operations[index].isDoubtful)
            return std::nullopt;
        effects.push_back({index, std::move(semantics), std::move(*sideEffects)});
    }
    return effects;
}

Heat MachineCode::heatOf(const Loop& loop) const
{
    Heat heat(compilation.heat.events());
    for (const int block : loop.blocks)
        compilation.heat.addTo(heat, graph.blocks[block].instructions);
    return heat;
}

std::optional<Address> MachineCode::unprintedHeadOf(const Loop& loop) const
{
    std::optional<Address> head;
    for (const int index : loop.blocks) {
        const Block& block = graph.blocks[index];
        const auto target = operations[block.instructions.last()].target;
        if (block.resumesAt == loop.blocks.front() && (!head || target < head))
            head = target;
    }
    return head;
}

bool MachineCode::isPrintedWhole(const Loop& loop) const
{
    return std::ranges::none_of(loop.blocks, [&](int index) {
        const Block& block = graph.blocks[index];
        return (block.resumesAt && loop.contains(*block.resumesAt)) ||
               (block.next && loop.contains(*block.next) && compilation.gapBefore[block.instructions.end]);
    });
}

int MachineCode::hottestBetween(Address first, Address last) const
{
    const IndexRange range{compilation.indexOf(first).value_or(0), compilation.indexOf(last).value_or(0) + 1};
    if (range.isEmpty())
        return range.begin;
    return std::ranges::max(range.indices(), {}, [this](int index) { return compilation.heat.at(index, 0); });
}

int MachineCode::regionOf(int instruction, const Report& report) const
{
    const Address address = addressOf(instruction);
    const auto found = std::ranges::find_if(compilation.regions, [&](int region) {
        const auto& instructions = report.regions[region].instructions;
        return instructions.front().address <= address && address <= instructions.back().address;
    });
    return found == compilation.regions.end() ? compilation.regions.front() : *found;
}

Place MachineCode::placeOf(int instruction, const ForkRef& fork) const
{
    Place place = Place::of(fork);
    place.region = regionOf(instruction, fork.report());
    place.address = addressOf(instruction);
    return place;
}

std::vector<double> MachineCode::ownHeatOfLoops() const
{
    std::vector<double> ownHeat(forest.loops.size());
    for (const int block : indicesOf(graph.blocks)) {
        if (const auto loop = forest.innermostOfBlock[block])
            ownHeat[*loop] += compilation.heatIn(graph.blocks[block].instructions);
    }
    return ownHeat;
}

std::vector<std::optional<int>> MachineCode::hottestWaysIn() const
{
    std::vector<std::optional<int>> ways(graph.blocks.size());
    std::vector<double> mostHeat(graph.blocks.size());
    for (const Block& block : graph.blocks) {
        const double heat = compilation.heatIn(block.instructions);
        for (const auto next :
             {block.next && !compilation.gapBefore[block.instructions.end] ? block.next : std::nullopt, block.taken}) {
            if (next && heat >= mostHeat[*next]) {
                mostHeat[*next] = heat;
                ways[*next] = block.instructions.last();
            }
        }
    }
    return ways;
}

std::optional<int> MachineCode::hottestLoop() const
{
    const std::vector<double> ownHeat = ownHeatOfLoops();
    const auto hottest = std::ranges::max_element(ownHeat);
    return hottest != ownHeat.end() && *hottest > 0 ? std::optional(static_cast<int>(hottest - ownHeat.begin()))
                                                    : std::nullopt;
}

CodePtr codeOfGroup(const ForkRef& fork, const std::vector<int>& regions)
{
    const auto decode = [&] { return MachineCode(mergeRegions(fork.report(), regions)); };
    return {std::make_shared<const ForkRef>(fork), &fork.memo().of(&fork.report().regions[regions.front()], decode)};
}

std::vector<CodePtr> codeOf(const ForkRef& fork, Scope scope)
{
    return mapped(scope == Scope::Hot ? hotCompilations(fork.report()) : groupByCompilation(fork.report()),
                  std::bind_front(codeOfGroup, std::cref(fork)));
}

CodePtr codeOfRegion(const ForkRef& fork, int region)
{
    for (const auto& group : groupByCompilation(fork.report())) {
        if (std::ranges::binary_search(group, region))
            return codeOfGroup(fork, group);
    }
    return nullptr;
}

} // namespace asmheat
