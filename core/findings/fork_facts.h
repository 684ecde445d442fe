#pragma once

#include "core/compare/shapes.h"

namespace asmheat {

/// Forks that ran the same instructions and still score differently, perhaps since their loops lie elsewhere:
///     fork 1: shape A, 10.1 ns/op, loop at 64n+0
///     fork 2: shape A, 11.9 ns/op, loop at 64n+48
struct SpreadWithinShape
{
    int shape = 0;
    Spread spread;
    /// Of the best fork and of the worst. Empty unless both have one.
    Sides<LoopFacts> hottestLoops;
};

/// What the forks of one benchmark have in common.
struct ForkFacts
{
    ForkFacts(const Benchmark& benchmark, const Shapes& ofForks);

    int shapes = 0;
    int withShape = 0;
    /// Their regions hold less than half of the profile.
    int withoutShape = 0;
    std::vector<int> failed;
    /// How much longer the slowest shape takes than the fastest.
    std::optional<double> gapPercent;
    /// How closely forks of one shape agree, as far as the printed digits tell. Absent where some do not.
    std::optional<Spread> agreement;
    std::vector<SpreadWithinShape> spreads;
};

} // namespace asmheat
