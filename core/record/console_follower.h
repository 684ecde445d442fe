#pragma once

#include "core/record/run_progress.h"

#include <vector>

namespace asmheat {

/// Follows JMH's output as it comes, at the cost of a look at the start of each line.
class ConsoleFollower
{
public:
    /// The first of one benchmark.
    struct Failure
    {
        QString benchmark;
        /// What JMH printed about it, or the JVM where that did not get as far as an iteration.
        QStringList lines;
    };

    void read(std::string_view line);

    const RunProgress& progress() const { return m_progress; }
    /// In full. Empty before the first.
    const QString& benchmarkName() const { return m_name; }
    int benchmarksBegun() const { return m_benchmarks; }
    int forksBegun() const { return m_forksBegun; }
    /// How many forks had begun when one last ended with all its iterations.
    int lastWholeFork() const { return m_lastWholeFork; }
    const std::vector<Failure>& failures() const { return m_failures; }
    /// A benchmark's `@Fork(0)` makes it run within JMH's own JVM.
    bool lacksFork() const { return m_lacksFork; }

private:
    /// As a benchmark's header announces them.
    struct Iterations
    {
        int count = 0;
        /// Zero for single shots.
        std::chrono::milliseconds each{};
    };

    void readHeader(const QString& line);
    void advanceBy(std::chrono::milliseconds time);
    void readScore(const QString& line);
    void readFailure(const QString& line);

    RunProgress m_progress{.stage = RunProgress::Stage::Measuring};
    QString m_name;
    int m_benchmarks = 0;
    int m_forksBegun = 0;
    int m_lastWholeFork = 0;
    Iterations m_warmups;
    Iterations m_measurements;
    /// JMH estimates this before each fork only.
    std::chrono::milliseconds m_left{};
    bool m_awaitsResult = false;
    bool m_hasIterated = false;
    bool m_hasForkFailed = false;
    /// The lines that come are about the last of the failures.
    bool m_isInFailure = false;
    bool m_lacksFork = false;
    std::vector<Failure> m_failures;
};

} // namespace asmheat
