#pragma once

#include "core/model/place.h"
#include "core/profile/time_ratio.h"

namespace asmheat {

/// Some benchmarks of one log.
struct SuiteRun
{
    LogPtr log;
    std::vector<int> benchmarks;

    static SuiteRun of(const LogPtr& log) { return {log, indicesOf(log->benchmarks) | std::ranges::to<std::vector>()}; }
};

/// The runs of a file that repeats its benchmarks. Any other file is one run.
std::vector<SuiteRun> runsIn(const SuiteRun& whole);

/// Many benchmarks set against each other: in one run, each against the fastest of its group, and in several, each
/// against itself. It needs only scores, and so is quick.
struct Suite
{
    /// Without `keepsNew`, it has only the benchmarks that the first run has.
    explicit Suite(std::vector<SuiteRun> ofRuns, bool keepsNew = true);

    struct Row
    {
        /// One for each run.
        std::vector<std::optional<Place>> places;
        /// The fastest of its group, or itself in an earlier run. Absent for the fastest, and where there is none.
        std::optional<Place> against;
        /// Of its last run.
        std::optional<TimeRatio> ratio;

        /// In the last run that has it.
        const Place& place() const;
        const Benchmark& benchmark() const { return benchmarkAt(place()); }
    };

    /// The benchmarks of one class and mode.
    struct Family
    {
        /// Rows with the same parameters, fastest first.
        std::vector<IndexRange> groups;
        /// The parameters whose values differ. The axis is the last.
        QStringList varying;
        /// All values of the last are numbers, and the groups ascend by them.
        bool hasAxis = false;
    };

    std::vector<SuiteRun> runs;
    std::vector<Row> rows;
    /// Empty for several runs.
    std::vector<Family> families;

    static const Benchmark& benchmarkAt(const Place& place)
    {
        return place.log->benchmarks[place.benchmark.value_or(0)];
    }
};

/// Empty for a parameter that the benchmark lacks.
QString valueOfParameter(const Benchmark& benchmark, const QString& name);

} // namespace asmheat
