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
    int loads = 0;
    int stores = 0;
    int fences = 0;
    int stackAccesses = 0;
    int calls = 0;
    /// Of its widest vector instruction. Zero for scalar code.
    int vectorBits = 0;
    /// Absent where the log stops at one of its blocks, so that the last instruction's length is unknown.
    std::optional<std::int64_t> bytes;
    /// Of its lowest address within a cache line.
    int offsetIn64 = 0;
    /// What every pass adds to the counter that ends the loop. Like `elements`, it is absent unless it is proven.
    std::optional<std::int64_t> step;
    /// How many elements of an array a pass reads or writes.
    std::optional<std::int64_t> elements;
    /// If not, the counts are of the part that is printed.
    bool isPrintedWhole = true;
    bool isHeadPrinted = true;
};

LoopFacts factsOf(const MachineCode& code, const Loop& loop);
/// Sets `step` and `elements`, as far as the data flow proves them.
void addStride(LoopFacts& facts, const MachineCode& code, const Loop& loop);
/// Only the counts, of any blocks.
LoopFacts countsIn(const MachineCode& code, std::span<const int> blocks);
/// The widest vectors of these blocks, or zero if the blocks that have any hold under a quarter of their samples.
/// Scalar code has a few vector instructions too, which clear a new object or compare two strings.
int workingVectorBits(const MachineCode& code, std::span<const int> blocks);

} // namespace asmheat
