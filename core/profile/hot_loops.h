#pragma once

#include "core/code/flow/loop_facts.h"
#include "core/profile/heat_scale.h"
#include "core/profile/profiled_code.h"

namespace asmheat {

/// The share that makes a loop hot, without that of its inner loops.
inline constexpr double hotLoopPercent = 2;

struct HotLoop
{
    const ProfiledCode* profiled = nullptr;
    /// In the code's forest.
    int index = 0;
    /// Its `vectorBits` leave its inner loops out.
    LoopFacts facts;
    /// The branches of range, null and type checks, those of inner loops included.
    int checks = 0;
    /// Those in blocks with samples, which leaves out the slow paths that never run.
    int calls = 0;
    /// Of the first event, as printed.
    double heat = 0;
    /// Without that of its inner loops.
    double ownHeat = 0;

    const Loop& loop() const { return profiled->code.forest.loops[index]; }
    const JavaLoop& java() const { return profiled->javaLoops[index]; }
    /// Without padding, and without those of its inner loops.
    std::vector<InstructionRef> ownInstructions() const;
    Place placeIn(const ForkRef& fork) const;
};

/// Hottest first.
std::vector<HotLoop> hotLoopsIn(std::span<const ProfiledCode* const> code, const HeatScale& scale);

bool isCheck(const IdiomLabels& labels);

} // namespace asmheat
