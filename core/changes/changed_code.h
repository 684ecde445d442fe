#pragma once

#include "core/changes/changes.h"

namespace asmheat {

/// The hottest few instructions in a row of one of the user's methods, with what it calls.
struct Excerpt
{
    /// In the call tree.
    int node = 0;
    InstructionRef hottest;
    std::vector<InstructionRef> instructions;
};

/// Of the method whose cost changed most. Absent where the hot code is the same, or a side has no heat on its code.
std::optional<Sides<Excerpt>> mostChangedCode(const Changes& changes);

} // namespace asmheat
