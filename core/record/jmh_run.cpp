#include "core/read/jmh/lines.h"
#include "core/record/console_cleaner.h"
#include "core/record/console_follower.h"
#include "core/record/fork_gate.h"
#include "core/record/fork_harness.h"
#include "core/record/host.h"
#include "core/record/recording_file.h"
#include "core/record/runs.h"
#include "core/support/text.h"

#include <QDeadlineTimer>

#include <deque>

namespace asmheat {
namespace {

constexpr auto ignoringLock = "-Djmh.ignoreLock=true"_L1;

/// Of the last line that begins so.
void replaceValue(QByteArray& console, QByteArrayView key, const std::function<QString(QString)>& replacement)
{
    const qsizetype line = console.lastIndexOf('\n' + key.toByteArray());
    if (line < 0)
        return;
    const qsizetype from = line + 1 + key.size();
    const qsizetype size = console.indexOf('\n', from) - from;
    console.replace(from, size, replacement(QString::fromUtf8(console.sliced(from, size))).toUtf8());
}

/// One run of JMH that goes a fork at a time.
class JmhRun
{
public:
    /// With `sharesLock`, another run holds JMH's lock, and the two take turns.
    JmhRun(const RunPlan& plan, bool sharesLock)
        : m_plan(plan)
        , m_sharesLock(sharesLock)
    {
    }

    /// Starts JMH, and returns when its first fork waits, or when it has ended.
    void start()
    {
        QProcessEnvironment environment = userEnvironment();
        // It gives the forks the user's environment back.
        QString prelude = u":"_s;
        if (m_sharesLock) {
            const QString own = environment.value(toolOptions);
            environment.insert(toolOptions, (own + u' ' + ignoringLock).trimmed());
            prelude = own.isEmpty() ? u"unset "_s + toolOptions : toolOptions + u'=' + shellQuoted(own);
        }
        const auto library = linkAsyncProfiler(m_scratch);
        if (const auto opened = library.and_then([&](const QString&) { return m_gate.open(prelude); }); !opened) {
            m_failure = opened.error();
            return;
        }

        JmhArguments arguments = m_plan.arguments;
        arguments.set(u"jvm"_s, m_gate.script());
        arguments.set(u"prof"_s, m_harness.profiler(*library));
        m_file.emplace(m_plan.path, Manifest{.recipe = m_plan.stored,
                                             .commandsRun = {arguments.words()},
                                             .time = QDateTime::currentDateTimeUtc(),
                                             .processor = processorName(),
                                             .checksums = m_harness.sources().checksums()});
        m_plan.observer.progressed(m_follower.progress());
        m_jmh.emplace(arguments.words(), m_plan.recipe.folder, environment);
        followUntilForkWaits();
    }

    bool hasWaitingFork() const { return m_request.has_value() && !m_failure && !m_plan.observer.isStopped(); }

    /// Lets that fork run, and returns when it is packed and the next one waits, or JMH has ended.
    void runFork()
    {
        const ForkGate::Request request = *std::exchange(m_request, std::nullopt);
        const RunProgress::Step fork = m_follower.progress().fork;
        const auto files = Manifest::ForkFiles::of(m_follower.benchmarksBegun(), fork.number);
        const QString benchmark = m_follower.benchmarkName();
        const qsizetype classPath = std::max<qsizetype>(0, request.arguments.lastIndexOf("-cp"_L1));
        QStringList flags = request.arguments.first(classPath);
        if (m_sharesLock)
            flags.removeOne(ignoringLock);
        const auto started = m_harness.start(benchmark, m_usualJava, flags, request.arguments.sliced(classPath));
        if (!started) {
            m_failure = started.error();
            return;
        }

        correctHeader(started->jvm);
        const qsizetype consoleBefore = settledConsole().size();
        m_forksStarted = m_follower.forksBegun();
        m_gate.answer(request, started->command);
        followUntilForkWaits();
        const bool isKept = m_follower.lastWholeFork() == m_forksStarted && !fork.isWarmup;
        const auto packed =
            m_harness.checkClassPath().and_then([&] { return isKept ? packFork(files, benchmark) : Result<void>(); });
        if (!packed) {
            m_failure = packed.error();
            m_unsettledFrom = consoleBefore;
        }
    }

    /// Ends JMH if it still runs, and completes the file.
    Recordings finish()
    {
        Recordings outcome{.failure = m_failure, .notes = m_plan.notes + m_harness.sources().notes()};
        if (!m_jmh)
            return outcome;
        take("\n");
        const std::optional<int> status = m_jmh->end();
        const auto finished = m_file->finish(settledConsole());
        if (!m_file->path().isEmpty())
            outcome.paths << m_file->path();
        if (!outcome.failure)
            outcome.failure = finished ? m_file->whyMoved() : finished.error();
        if (!outcome.failure)
            explainOutcome(outcome, status);
        return outcome;
    }

private:
    void followUntilForkWaits()
    {
        using namespace std::chrono_literals;
        // A build tool may pass JMH's output on a little later than the fork starts.
        QDeadlineTimer patience(QDeadlineTimer::Forever);
        while (m_jmh->isRunning() && !m_plan.observer.isStopped() && !m_follower.lacksFork()) {
            const bool isForkAnnounced = m_follower.forksBegun() > m_forksStarted;
            if (m_request && isForkAnnounced)
                return;
            if (patience.hasExpired()) {
                m_failure = {.cause = u"JMH starts a fork, but its output does not reach asmheat."_s,
                             .remedy = u"Record its jar, or a command that prints that output as it comes."_s};
                return;
            }
            take(m_jmh->read(isForkAnnounced || m_forksStarted == 0 ? 5ms : 200ms));
            if (auto request = m_gate.takeRequest()) {
                m_usualJava = m_usualJava.isEmpty() ? request->parent : m_usualJava;
                if (request->isForFork()) {
                    m_request = std::move(request);
                    patience.setRemainingTime(20s);
                } else {
                    m_gate.answerWithJava(m_usualJava);
                }
            }
        }
        m_request.reset();
        take(m_jmh->read(0ms));
    }

    void take(QByteArrayView output)
    {
        const RunProgress before = m_follower.progress();
        for (const auto lines = m_cleaner.linesOf(output); const QByteArray& line : lines) {
            if (m_sharesLock && (line.startsWith("# WARNING: JMH lock") ||
                                 (line.startsWith("Picked up ") && line.endsWith(ignoringLock.data()))))
                continue;
            if (line.startsWith("# JMH ") || line.startsWith("# Run progress"))
                m_unsettledFrom = m_unsettledFrom.value_or(m_console.size());
            else if (line.startsWith("# Processing profiler results") || saysForkFailed(QByteArrayView(line)))
                m_unsettledFrom.reset();
            m_console += line + '\n';

            // Each iteration is told, even where several come at once.
            const RunProgress::Step iteration = m_follower.progress().iteration;
            m_follower.read(QByteArrayView(line));
            if (m_follower.progress().iteration != iteration)
                m_plan.observer.progressed(m_follower.progress());
        }
        if (m_follower.progress() != before)
            m_plan.observer.progressed(m_follower.progress());
    }

    /// JMH takes the script for the JVM, and does not know of added flags.
    void correctHeader(const Jvm& jvm)
    {
        const qsizetype header = m_console.lastIndexOf("# VM invoker: ");
        if (header < 0 || !m_console.sliced(header).startsWith("# VM invoker: " + m_gate.script().toUtf8()))
            return;
        // The JDK's sources lie beside its own `java`, and a link to that may later lead to another JDK.
        replaceValue(m_console, "# VM invoker: ", [&jvm](const QString&) {
            const QFileInfo java(jvm.java);
            return java.isSymLink() ? java.canonicalFilePath() : jvm.java;
        });
        if (jvm.release > 0)
            replaceValue(m_console, "# VM version: ", [&jvm](const QString&) { return jvm.description; });
        replaceValue(m_console, "# VM options: ", [this](QString printed) {
            printed.remove("<none>"_L1).remove(m_sharesLock ? ignoringLock : "<none>"_L1);
            printed = (printed + u' ' + m_plan.recipe.addedJvmFlags).simplified();
            return printed.isEmpty() ? u"<none>"_s : printed;
        });
    }

    Result<void> packFork(const Manifest::ForkFiles& files, const QString& benchmark)
    {
        return m_harness.collect(files, benchmark).and_then([this](std::vector<ZipEntry> entries) {
            return m_file->addFork(std::move(entries), settledConsole()).transform_error([](Error error) {
                error.remedy = u"The run was stopped. Make room, or name a file in another folder with -o."_s;
                return error;
            });
        });
    }

    QByteArray settledConsole() const { return m_console.left(m_unsettledFrom.value_or(m_console.size())); }

    void explainOutcome(Recordings& outcome, std::optional<int> status) const
    {
        constexpr int shownLines = 12;
        if (m_follower.lacksFork()) {
            outcome.failure = {
                .cause = u"%1 has @Fork(0), and only a fork can be recorded."_s.arg(m_follower.progress().benchmark),
                .remedy = u"Add -f 1."_s};
        } else if (!m_follower.failures().empty()) {
            QStringList names;
            QStringList details;
            for (const auto& [benchmark, lines] : m_follower.failures()) {
                names << benchmark;
                details << benchmark + u": "_s + lines.join(u'\n');
            }
            outcome.failure = {.cause = u"A fork of %1 failed."_s.arg(names.size() > 1 ? u"each of "_s + listed(names)
                                                                                       : names.front())};
            outcome.details = details.join(u'\n');
        } else if (m_follower.benchmarkName().isEmpty()) {
            outcome.failure = whyJmhRanNothing(m_console, m_plan.recipe.jar);
            outcome.details = outcome.failure->remedy.isEmpty() ? tailOf(m_console, shownLines) : QString();
        } else if (status != 0 || outcome.paths.isEmpty()) {
            outcome.failure = {.cause = u"JMH ended before the end of its run."_s};
            outcome.details = tailOf(m_console, shownLines);
        }
    }

    const RunPlan& m_plan;
    bool m_sharesLock;
    QTemporaryDir m_scratch{QDir::temp().absoluteFilePath(u"asmheat-XXXXXX"_s)};
    ForkGate m_gate{m_scratch.path()};
    ForkHarness m_harness{m_plan, m_scratch.path()};
    std::optional<RecordingFile> m_file;
    std::optional<Child> m_jmh;

    ConsoleCleaner m_cleaner;
    ConsoleFollower m_follower;
    QByteArray m_console;
    /// Where the text begins that is about a fork which has not ended.
    std::optional<qsizetype> m_unsettledFrom;

    std::optional<ForkGate::Request> m_request;
    int m_forksStarted = 0;
    QString m_usualJava = m_plan.forkJava.isEmpty() ? m_plan.hostJava : m_plan.forkJava;
    std::optional<Error> m_failure;
};

} // namespace

Recordings recordBenchmarks(std::span<const RunPlan> plans)
{
    for (const Recipe& recipe : plans | std::views::transform(&RunPlan::recipe)) {
        if (recipe.jar.isEmpty())
            continue;
        if (const auto listed = benchmarksInJar(QDir(recipe.folder).absoluteFilePath(recipe.jar)); !listed)
            return {.failure = listed.error()};
    }
    // No fork runs before both sides are known to be able to.
    std::deque<JmhRun> runs;
    for (const RunPlan& plan : plans) {
        runs.emplace_back(plan, !runs.empty()).start();
        if (!runs.back().hasWaitingFork())
            return runs.back().finish();
    }
    while (std::ranges::any_of(runs, &JmhRun::hasWaitingFork)) {
        for (JmhRun& run : runs | std::views::filter(&JmhRun::hasWaitingFork))
            run.runFork();
    }
    Recordings all;
    for (JmhRun& run : runs)
        all.add(run.finish());
    return all;
}

} // namespace asmheat
