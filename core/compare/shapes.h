#pragma once

#include "core/code/flow/loop_facts.h"
#include "core/model/log.h"

namespace asmheat {

/// Forks whose hot code holds the same instructions, joined in the same way.
struct Shape
{
    /// Indices, ascending.
    std::vector<int> forks;
    /// The mean of theirs.
    std::optional<double> score;
};

struct Shapes
{
    /// Best first.
    std::vector<Shape> all;
    /// Absent for a fork with less than half of its profile printed as code.
    std::vector<std::optional<int>> ofFork;
    std::vector<std::optional<LoopFacts>> hottestLoopOfFork;
};

/// Forks are compared in pairs and not hashed, so code that only one of two happens to print cannot tell them apart.
Shapes shapesOf(const LogPtr& log, int benchmarkIndex);

/// `A` to `Z`, then `AA`.
QString shapeName(int shape);

} // namespace asmheat
