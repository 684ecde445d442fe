#pragma once

#include "core/code/flow/loop_facts.h"
#include "core/profile/java_names.h"
#include "core/profile/profiled_code.h"

namespace asmheat {

/// The share that makes a loop hot, without that of its inner loops.
inline constexpr double hotLoopPercent = 2;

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
const std::vector<JavaLoop>& javaLoopsOf(const ForkRef& fork, const MachineCode& code);

struct HotLoop
{
    const ProfiledCode* in = nullptr;
    /// In the code's forest.
    int index = 0;
    const JavaLoop* java = nullptr;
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

    const Loop& loop() const { return in->code.forest.loops[index]; }
    /// Without padding, and without those of its inner loops.
    std::vector<Spot> ownInstructions() const;
    Place placeIn(const ForkRef& fork) const;
};

/// Hottest first.
const std::vector<HotLoop>& hotLoopsOf(const ForkRef& fork);
bool isCheck(const IdiomLabels& labels);

} // namespace asmheat
