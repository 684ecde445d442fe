#pragma once

#include "core/compare/shapes.h"

#include <variant>

namespace asmheat {

// What the forks of one benchmark have in common, as values. Each kind has its rule, `findIn`, in a file of its name.

struct ShapeCount
{
    int forks = 0;
    int shapes = 0;
    /// How much longer the slowest shape takes than the fastest.
    std::optional<double> gapPercent;
    /// How closely forks of one shape agree, as far as the printed digits tell. Absent where some do not.
    std::optional<Spread> agreement;

    static std::vector<ShapeCount> findIn(const LogPtr& log, int benchmark);
};

struct SpreadWithinShape
{
    int shape = 0;
    Spread spread;
    /// Of the best fork and of the worst.
    std::optional<Sides<LoopFacts>> hottestLoops;

    static std::vector<SpreadWithinShape> findIn(const LogPtr& log, int benchmark);
};

struct FailedForks
{
    std::vector<int> forks;

    static std::vector<FailedForks> findIn(const LogPtr& log, int benchmark);
};

struct ShapelessForks
{
    int count = 0;

    static std::vector<ShapelessForks> findIn(const LogPtr& log, int benchmark);
};

using ForkFact = std::variant<ShapeCount, SpreadWithinShape, FailedForks, ShapelessForks>;

/// In the order of the kinds.
const std::vector<ForkFact>& forkFactsOf(const LogPtr& log, int benchmark);

} // namespace asmheat
