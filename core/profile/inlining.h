#pragma once

#include "core/code/flow/machine_code.h"
#include "core/code/idioms/idioms.h"
#include "core/model/compile_record.h"
#include "core/read/jmh/comments.h"

namespace asmheat {

/// A compilation's instructions, shared out among its inline stacks. HotSpot prints a stack on the last instruction
/// that it covers, and only at some points, so each instruction gets the next stack on its straight path. That is
/// an approximation.
struct Inlining
{
    /// `record` may be null.
    Inlining(const MachineCode& code, const Idioms& idioms, const CompileRecord* record);

    /// A method, as inlined along one chain of callers.
    struct Node
    {
        QString method;
        std::optional<int> parent;
        int depth = 0;
    };

    struct Stack
    {
        /// Innermost first.
        std::vector<Frame> frames;
        int node = 0;
        /// Where it is printed.
        int instruction = 0;
        /// HotSpot's own stack there is false. These frames are those that the code around it has in common, and the
        /// innermost has no line.
        bool replacesFalseOne = false;
    };

    /// Each comes after its parent.
    std::vector<Node> nodes;
    std::vector<Stack> stacks;
    /// Per instruction. Absent where no comment covers it.
    std::vector<std::optional<int>> stackOf;

    std::span<const Frame> framesOf(int instruction) const;
    /// Null unless a stack is printed at this very instruction.
    const Stack* printedAt(int instruction) const;
    /// Whether no comment is near enough to say much about it.
    bool isVagueAt(int instruction) const;
};

/// Whether a loop's header has such a bytecode.
bool steersLoop(std::string_view bytecode);

} // namespace asmheat
