#pragma once

#include "core/compare/comparison.h"

namespace asmheat {

/// How the cost of a stretch of pairs changes from left to right.
struct BlockChange
{
    int firstPair = 0;
    double amount = 0;
    /// More than sampling alone would give, at 99%.
    bool exceedsNoise = false;
    /// It is the cost of code that one side lacks, and the scores show that other code makes up for it.
    bool isOffset = false;
};

struct BlockChanges
{
    /// Shares add up to 100 on both sides however fast they ran, so they are used only where there is no time.
    enum class Measure : std::uint8_t { Nothing, PercentPoints, Nanoseconds };

    Measure measure = Measure::Nothing;
    /// One for each stretch that has heat. A stretch lies within one block of each side. Ascending.
    std::vector<BlockChange> changes;
};

BlockChanges blockChangesOf(const Comparison& comparison);

} // namespace asmheat
