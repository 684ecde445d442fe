#pragma once

#include "core/profile/attribution/inlining.h"

namespace asmheat {

/// What a loop of machine code is to the Java loop that it came from. C2 splits a counted loop into a short one that
/// aligns it, an unrolled one, and one or two for the rest.
enum class LoopRole : std::uint8_t { Whole, Pre, Main, Post, Outer, Measuring };

struct JavaLoop
{
    /// Absent where no comment says.
    std::optional<JavaLine> line;
    LoopRole role = LoopRole::Whole;
    /// Otherwise it only has code of that line, and may be a caller's or a callee's loop.
    bool steersThere = false;
};

/// One for each loop of the code.
std::vector<JavaLoop> javaLoopsIn(const MachineCode& code, const Idioms& idioms, const Inlining& inlining);

} // namespace asmheat
