#pragma once

#include "core/code/isa/instruction_set.h"
#include "core/model/compilation.h"

namespace asmheat {

struct Block
{
    IndexRange instructions;
    /// The block that execution runs on into.
    std::optional<int> next;
    /// The block that its last instruction jumps to, if that is in the listing.
    std::optional<int> taken;
    /// Where it branches back into unprinted code: the printed block just below that target, which is assumed to
    /// follow.
    std::optional<int> resumesAt;
    /// It ends in a conditional jump, so a missing successor is a way out of the listing.
    bool branches = false;
    bool pollsSafepoint = false;
    /// The blocks that its jump through a table is assumed to reach, since the log does not print the table.
    std::vector<int> cases;

    std::vector<int> successors() const;
};

/// The basic blocks of a compilation, by address. A listing is a window into a method, so no block is the entry.
struct FlowGraph
{
    std::vector<Block> blocks;
    std::vector<int> blockOfInstruction;
    /// Each block with one that leads to it, ascending.
    std::vector<std::pair<int, int>> waysIn;

    const Block& blockAt(int instruction) const { return blocks[blockOfInstruction[instruction]]; }
    bool startsBlock(int instruction) const { return blockAt(instruction).instructions.begin == instruction; }
    bool endsBlock(int instruction) const { return blockAt(instruction).instructions.last() == instruction; }
    /// The instruction that the given one jumps to, if that is in the listing.
    std::optional<int> jumpTarget(int instruction) const;
    /// Ascending.
    auto blocksLeadingTo(int block) const
    {
        return std::ranges::equal_range(waysIn, block, {}, &std::pair<int, int>::first) | std::views::values;
    }
};

FlowGraph buildFlowGraph(const Compilation& compilation, std::span<const Operation> operations,
                         const InstructionSet& isa);

} // namespace asmheat
