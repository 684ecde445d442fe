#pragma once

#include "core/code/flow/machine_code.h"

namespace asmheat {

/// What can be counted in a loop, its inner loops included. Padding counts as no instruction.
struct LoopFacts
{
    int instructions = 0;
    int padding = 0;
    int branches = 0;
    int conditionalMoves = 0;
    int stores = 0;
    int stackAccesses = 0;
    int calls = 0;
    /// Of its widest vector instruction. Zero for scalar code.
    int vectorBits = 0;
    /// Absent where the log stops at one of its blocks, so that the last instruction's length is unknown.
    std::optional<std::int64_t> bytes;
    /// Of its lowest address within a cache line.
    int offsetIn64 = 0;
    /// What one pass adds to the counter that ends the loop.
    std::optional<std::int64_t> step;
};

LoopFacts factsOf(const MachineCode& code, const Loop& loop);

} // namespace asmheat
