#pragma once

#include "core/record/benchmark_list.h"
#include "core/record/console_cleaner.h"
#include "core/record/console_follower.h"
#include "core/record/fork_harness.h"
#include "core/record/recorder.h"
#include "core/record/recording_file.h"

#include <QTemporaryDir>

namespace asmheat {

/// One run of JMH that goes a fork at a time, and packs each into its recording before the next starts.
class JmhRun
{
public:
    /// With `sharesLock`, another run holds JMH's lock, and the two take turns.
    JmhRun(const CheckedRecipe& checked, QString path, bool sharesLock, RecordingObserver observer);

    /// Starts JMH, and returns when its first fork waits, or when it has ended.
    void start(const QString& asyncProfiler);
    bool hasWaitingFork() const { return m_request.has_value() && !m_failure && !m_observer.isStopped(); }
    /// Lets that fork run, and returns when it is packed and the next one waits, or JMH has ended.
    void runFork();
    /// Ends JMH if it still runs, and completes the file.
    Recordings finish();

private:
    void followUntilForkWaits();
    void take(QByteArrayView output);
    QString javaFor(const QString& benchmark);
    QString environmentOfForks() const;
    void correctHeader(const ForkHarness::Start& start);
    Result<void> packFork(const ConsoleFollower::ForkId& fork, const QString& benchmark);
    QByteArray settledConsole() const { return m_console.left(m_unsettledFrom.value_or(m_console.size())); }
    void explainOutcome(Recordings& outcome, std::optional<int> status) const;

    const CheckedRecipe& m_checked;
    QString m_path;
    bool m_sharesLock;
    RecordingObserver m_observer;
    QTemporaryDir m_scratch;
    ForkGate m_gate;
    ForkHarness m_harness;
    std::optional<RecordingFile> m_file;
    std::optional<Child> m_jmh;

    ConsoleCleaner m_cleaner;
    ConsoleFollower m_follower;
    QByteArray m_console;
    /// Where the text begins that is about a fork which has not ended.
    std::optional<qsizetype> m_unsettledFrom;

    std::optional<ForkGate::Request> m_request;
    int m_forksStarted = 0;
    QString m_hostJava;
    std::optional<std::vector<ListedBenchmark>> m_listed;
    std::optional<Error> m_failure;
};

} // namespace asmheat
