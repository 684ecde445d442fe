#pragma once

#include "core/findings/finding.h"
#include "core/profile/profile.h"
#include "core/profile/statistics.h"

#include <variant>

namespace asmheat {

// A caution is about the measurement, where a finding is about the code. Shares are in percent.

/// Only JMH's own loop is left.
struct EmptyBenchmark
{
    /// Empty unless the benchmark is a group, whose other methods may do their work.
    std::vector<Method> ofGroup;
};

struct NotWarm
{
    double interpreted = 0;
    double profiling = 0;
    /// In the JVM's log, which grows with all that the JIT compiles.
    double logging = 0;
    /// How many times as fast the later half of the iterations is, where each of them beats all the earlier ones.
    std::optional<double> drift;
    /// How many warm-up iterations to try. Absent where the log does not show how many ran.
    std::optional<int> warmups;
};

/// The scores are flat, so more warm-up would not help.
struct NotCompiled
{
    double interpreted = 0;
    /// In C1's final code, of methods that are too big for that to be the JIT's choice.
    double inC1 = 0;
    /// What the JIT gave up on and why, in its words. Both are empty where its log does not say.
    Method method;
    QString reason;
};

struct Noisy
{
    /// Half the 95% interval, as a share of the score.
    double error = 0;
};

struct FewSamples
{
    std::int64_t count = 0;
};

struct ForksDiffer
{
    Spread spread;
    /// Absent where the log shows too little of the best fork's code or of the worst's.
    std::optional<bool> ranSameCode;
};

struct LittleCode
{
    double compiled = 0;
    double printed = 0;
};

/// The stacks are only of running code, or of long waits, and much of the benchmark's time is neither.
struct MissingTime
{
    double covered = 0;
};

using Caution =
    std::variant<EmptyBenchmark, NotWarm, NotCompiled, Noisy, FewSamples, ForksDiffer, LittleCode, MissingTime>;

/// In the order of the kinds.
std::vector<Caution> cautionsOf(const ForkRef& fork);
std::optional<EmptyBenchmark> emptyBenchmarkIn(const Profile& profile, const Workload& workload);
/// Whether so much of its compiled code is printed with its heat that a finding would not be missed.
bool showsEnoughForFindings(const Profile& profile);

} // namespace asmheat
