#pragma once

#include "core/record/run_progress.h"

namespace asmheat {

/// Follows JMH's output as it comes, at the cost of a look at the start of each line.
class ConsoleFollower
{
public:
    /// Its benchmark counts from 1, among all that have begun.
    struct ForkId
    {
        int benchmark = 0;
        int fork = 0;
        bool isWarmup = false;
    };

    /// Returns the fork whose saved files JMH has just closed, if one has ended.
    std::optional<ForkId> read(QByteArrayView piece);

    const RunProgress& progress() const { return m_progress; }
    /// The benchmarks of which a fork threw or died, and what JMH printed about the first.
    const QStringList& failedBenchmarks() const { return m_failed; }
    const QStringList& failureText() const { return m_failureText; }
    /// A benchmark's `@Fork(0)` makes it run where perfasm cannot sample it.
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

    QByteArray m_partialLine;
    RunProgress m_progress{.stage = RunProgress::Stage::Measuring};
    int m_benchmarks = 0;
    Iterations m_warmups;
    Iterations m_measurements;
    /// JMH estimates this before each fork only.
    std::chrono::milliseconds m_left{};
    bool m_awaitsResult = false;
    bool m_isInFirstFailure = false;
    bool m_lacksFork = false;
    QStringList m_failed;
    QStringList m_failureText;
};

} // namespace asmheat
