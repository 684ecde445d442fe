#pragma once

#include "core/code/flow/machine_code.h"
#include "core/read/jmh/comments.h"

namespace asmheat {

/// A compilation's instructions, shared out among its inline stacks. HotSpot prints a stack on the last instruction
/// that it covers, and only at some points, so each instruction gets the next stack on its straight path. That is
/// an approximation.
struct Inlining
{
    explicit Inlining(const MachineCode& code);

    /// A method, as inlined along one chain of callers.
    struct Node
    {
        QString method;
        std::optional<int> parent;
        int depth = 0;
        /// Of the first event, with that of its callees.
        double heat = 0;
        double ownHeat = 0;
        int instructions = 0;
    };

    struct Stack
    {
        /// Innermost first.
        std::vector<Frame> frames;
        int node = 0;
    };

    /// Each comes after its parent.
    std::vector<Node> nodes;
    std::vector<Stack> stacks;
    /// Per instruction. Absent where no comment covers it.
    std::vector<std::optional<int>> stackOf;
    double unattributedHeat = 0;
    int unattributedInstructions = 0;

    std::span<const Frame> framesOf(int instruction) const;
    /// Whether the instruction is in that method or its callees.
    bool isUnder(int instruction, int node) const;
};

} // namespace asmheat
