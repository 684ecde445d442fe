#pragma once

#include "core/code/flow/loop_facts.h"
#include "core/compare/side.h"
#include "core/model/log.h"
#include "core/profile/statistics.h"

namespace asmheat {

/// Forks whose hot code holds the same instructions, joined in the same way.
struct Shape
{
    /// Indices, ascending.
    std::vector<int> forks;
    /// The mean of theirs.
    std::optional<double> score;
    /// Absent unless two of them have a score.
    std::optional<Spread> spread;
};

struct Shapes
{
    /// Best first.
    std::vector<Shape> all;
    /// Of all forks that have a shape.
    std::optional<Spread> spread;
    /// Absent for a fork with less than half of its profile printed as code.
    std::vector<std::optional<int>> ofFork;
    std::vector<std::optional<LoopFacts>> hottestLoopOfFork;
    // These are kept here so that nothing else need read every fork again.
    std::vector<std::optional<double>> coverageOfFork;
    std::vector<std::optional<int>> hottestRegionOfFork;
    QStringList warnings;
};

/// Forks are compared in pairs and not hashed, so code that only one of two happens to print cannot tell them apart.
const Shapes& shapesOf(const LogPtr& log, int benchmarkIndex);

} // namespace asmheat
