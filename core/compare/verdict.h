#pragma once

#include "core/compare/code_changes.h"
#include "core/profile/missing_code.h"
#include "core/profile/time_ratio.h"

namespace asmheat {

/// Something that differs in how two benchmarks ran.
struct SetupChange
{
    enum class Aspect : std::uint8_t { Name, Flags, Parameters, Jvm, ScoreMode, Threads, Jmh, Blackholes };

    Aspect aspect = Aspect::Name;
    /// As the logs print them, without the parts that both have.
    Sides<QString> values;
};

/// What a comparison shows.
struct Verdict
{
    /// Absent where a side has no score, or the units cannot be converted.
    std::optional<TimeRatio> ratio;
    CodeChanges code;
    std::vector<SetupChange> setup;
    /// Why a side shows less code than it ran.
    Sides<std::optional<MissingCode>> missing;
};

Verdict verdictOf(const Comparison& comparison);

} // namespace asmheat
