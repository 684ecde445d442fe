#pragma once

#include "core/code/flow/loops.h"
#include "core/model/place.h"

#include <memory>

namespace asmheat {

/// A compilation with its instructions decoded and its flow rebuilt.
struct MachineCode
{
    /// What one instruction does to the registers.
    struct Effect
    {
        int instruction = 0;
        Semantics semantics;
        std::vector<Register> sideEffects;
    };

    explicit MachineCode(Compilation merged);

    Compilation compilation;
    const InstructionSet* isa;
    /// One per instruction.
    std::vector<Operation> operations;
    FlowGraph graph;
    LoopForest forest;

    int headOf(const Loop& loop) const { return graph.blocks[loop.head].instructions.begin; }
    int topOf(const Loop& loop) const { return graph.blocks[loop.blocks.front()].instructions.begin; }
    Semantics semanticsAt(int instruction) const { return isa->semanticsOf(operations[instruction]); }
    /// The innermost.
    std::optional<int> loopAt(int instruction) const
    {
        return forest.innermostOfBlock[graph.blockOfInstruction[instruction]];
    }
    auto instructionsIn(std::span<const int> blocks) const
    {
        const auto own = [this](int block) { return graph.blocks[block].instructions.indices(); };
        return blocks | std::views::transform(own) | std::views::join;
    }
    /// Of their instructions, without padding. Absent if those of any are in doubt.
    std::optional<std::vector<Effect>> effectsIn(std::span<const int> blocks) const;
    Address addressOf(int instruction) const { return compilation.instructions[instruction].address; }
    Address lastAddress() const { return compilation.instructions.back().address; }
    /// Of the first event, as is the next.
    double heatAt(int instruction) const { return compilation.heat.at(instruction, 0).value_or(0); }
    double heatOfBlockAt(int instruction) const { return compilation.heatIn(graph.blockAt(instruction).instructions); }
    /// Where a loop begins that jumps back to before its first printed instruction.
    std::optional<Address> unprintedHeadOf(const Loop& loop) const;
    /// Whether no way round it leads through code that the log leaves out.
    bool isPrintedWhole(const Loop& loop) const;
    Heat heatOf(const Loop& loop) const;
    /// For each loop, its heat of the first event without that of its inner loops.
    std::vector<double> ownHeatOfLoops() const;
    /// For each block, the last instruction of the hottest block that leads to it.
    std::vector<std::optional<int>> hottestWaysIn() const;
    /// The loop with most heat of its own, if any has heat.
    std::optional<int> hottestLoop() const;
    /// The instruction with the most of the first event within the given addresses, or the first there if none has any.
    int hottestBetween(Address first, Address last) const;
    /// The first of its regions that prints the instruction.
    int regionOf(int instruction, const Report& report) const;
    Place placeOf(int instruction, const ForkRef& fork) const;
    /// From its first instruction to its last, with whatever lies between its blocks.
    IndexRange extentOf(const Loop& loop) const
    {
        return {topOf(loop), graph.blocks[loop.blocks.back()].instructions.end};
    }
};

/// It keeps its fork alive.
using CodePtr = std::shared_ptr<const MachineCode>;

enum class Scope : std::uint8_t { Hot, All };

/// The fork's compilations, hottest first.
std::vector<CodePtr> codeOf(const ForkRef& fork, Scope scope = Scope::Hot);
/// `regions` are one group of `groupByCompilation`.
CodePtr codeOfGroup(const ForkRef& fork, const std::vector<int>& regions);
/// Null for a region that has no code.
CodePtr codeOfRegion(const ForkRef& fork, int region);

} // namespace asmheat
