#pragma once

#include "core/profile/attribution/false_frames.h"

namespace asmheat {

/// A compilation's instructions, shared out among its inline stacks. HotSpot prints a stack on the last instruction
/// that it covers, and only at some points, so each instruction gets the next stack on its straight path. That is
/// an approximation.
struct Inlining
{
    /// `record` may be null.
    Inlining(const MachineCode& code, const Idioms& idioms, const CompileRecord* record);

    /// A false one has the frames that the code around it has in common, of which the innermost has no line.
    std::vector<PrintedStack> stacks;
    /// Per instruction. Absent where no comment covers it.
    std::vector<std::optional<int>> stackOf;

    std::span<const Frame> framesOf(int instruction) const;
    /// Null unless a stack is printed at this very instruction.
    const PrintedStack* printedAt(int instruction) const;
    /// Whether no comment is near enough to say much about it.
    bool isVagueAt(int instruction) const;
};

} // namespace asmheat
