#pragma once

#include "core/model/log.h"

namespace asmheat {

/// How long one side takes against another, and how sure that is. Every page and command takes its verdict from here.
struct TimeRatio
{
    enum class Verdict : std::uint8_t { Faster, Slower, Same, Unclear };
    enum class Basis : std::uint8_t {
        Forks,
        /// A side has only one, so nothing is known of how its forks differ.
        OneFork,
        /// A side has a score, but the log lacks its forks.
        ScoreAlone,
        /// Of two forks. It says nothing about any other.
        Iterations,
        /// The processor time of one run of a program on each side.
        ProgramRuns
    };

    struct Interval
    {
        double low = 1;
        double high = 1;
    };

    /// Within this factor, two sides are the same.
    static constexpr double tolerance = 1.03;

    /// Of the right time to the left.
    double value = 1;
    /// Welch's, at 95%. Absent unless each side has two values.
    std::optional<Interval> interval;
    Verdict verdict = Verdict::Unclear;
    Basis basis = Basis::Forks;
    /// That sides which do not differ would look this different. Absent without an interval.
    std::optional<double> chance;
    /// About how many forks a side would settle an unclear verdict. Absent where a hundred would not.
    std::optional<int> forksToTell;

    bool differs() const { return verdict == Verdict::Faster || verdict == Verdict::Slower; }
    /// The same, the other way round where the right side is faster.
    double factor() const { return std::max(value, 1 / value); }
};

/// As in JSON.
QStringView nameOf(TimeRatio::Verdict verdict);

// Each is absent where a side has no score, or the units cannot be converted.

/// From the means of their forks.
std::optional<TimeRatio> timeRatioOf(const Benchmark& left, const Benchmark& right);
/// From the iterations of two forks.
std::optional<TimeRatio> timeRatioOf(const Benchmark& left, const Fork& leftFork, const Benchmark& right,
                                     const Fork& rightFork);

/// From the processor time of two runs of a program.
TimeRatio timeRatioOfRuns(double left, double right);

/// Holm's correction: it withdraws verdicts until the chance that any of them is false is one in twenty.
void correctForMany(std::vector<TimeRatio*> ratios);

/// The means of the forks that ended well.
std::vector<double> forkScoresOf(const Benchmark& benchmark);

/// A score of one benchmark, as the other would state the same time.
std::optional<double> scoreInUnitOf(const Benchmark& target, const Benchmark& benchmark, double score);

} // namespace asmheat
