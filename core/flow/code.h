#pragma once

#include "core/flow/loops.h"

namespace asmheat {

/// A compilation with its instructions decoded and its flow rebuilt.
struct Code
{
    explicit Code(Compilation merged);

    Compilation compilation;
    const InstructionSet* isa;
    /// One per instruction.
    std::vector<Operation> operations;
    FlowGraph graph;
    LoopForest forest;

    int headOf(const Loop& loop) const { return graph.blocks[loop.head].instructions.begin; }
    Address addressOf(int instruction) const { return compilation.instructions[instruction].address; }
    Heat heatOf(const Loop& loop) const;
    /// The instruction with the most of the first event within the given addresses, or the first there if none has any.
    int hottestBetween(Address first, Address last) const;
    /// The first of its regions that prints the instruction.
    int regionOf(int instruction, const Profile& profile) const;
};

} // namespace asmheat
