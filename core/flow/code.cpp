#include "core/flow/code.h"

#include <algorithm>

namespace asmheat {

namespace {

std::vector<Operation> decodeAll(const Compilation& compilation, const InstructionSet& isa)
{
    std::vector<Operation> operations;
    operations.reserve(compilation.instructions.size());
    for (const Instruction& instruction : compilation.instructions)
        operations.push_back(compilation.isHexDump ? Operation{.operands = instruction.text} : isa.decode(instruction));
    return operations;
}

} // namespace

Code::Code(Compilation merged)
    : compilation(std::move(merged))
    , isa(&instructionSetOf(compilation.isHexDump ? std::span<const Instruction>() : compilation.instructions))
    , operations(decodeAll(compilation, *isa))
    , graph(buildFlowGraph(compilation, operations, *isa))
    , forest(findLoops(graph))
{
}

Heat Code::heatOf(const Loop& loop) const
{
    Heat heat(compilation.heat.events());
    for (const int block : loop.blocks)
        compilation.heat.addTo(heat, graph.blocks[block].instructions);
    return heat;
}

int Code::hottestBetween(Address first, Address last) const
{
    const IndexRange range{compilation.indexOf(first).value_or(0), compilation.indexOf(last).value_or(0) + 1};
    if (range.isEmpty())
        return range.begin;
    return std::ranges::max(range.indices(), {}, [this](int index) { return compilation.heat.at(index, 0); });
}

int Code::regionOf(int instruction, const Profile& profile) const
{
    const Address address = addressOf(instruction);
    const auto found = std::ranges::find_if(compilation.regions, [&](int region) {
        const auto& instructions = profile.regions[region].instructions;
        return instructions.front().address <= address && address <= instructions.back().address;
    });
    return found == compilation.regions.end() ? compilation.regions.front() : *found;
}

} // namespace asmheat
