#include "core/record/jmh_run.h"

#include "core/read/jmh/lines.h"
#include "core/record/host.h"
#include "core/support/text.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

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

} // namespace

JmhRun::JmhRun(const CheckedRecipe& checked, QString path, bool sharesLock, RecordingObserver observer)
    : m_checked(checked)
    , m_path(std::move(path))
    , m_sharesLock(sharesLock)
    , m_observer(std::move(observer))
    , m_scratch(QDir::temp().absoluteFilePath(u"asmheat-XXXXXX"_s))
    , m_gate(m_scratch.path())
    , m_harness(checked, m_scratch.path())
    , m_hostJava(checked.hostJava)
{
}

void JmhRun::start(const QString& asyncProfiler)
{
    const auto library = linkAsyncProfiler(asyncProfiler, m_scratch);
    if (const auto opened = library.and_then([this](const QString&) { return m_gate.open(); }); !opened) {
        m_failure = opened.error();
        return;
    }

    JmhArguments arguments = m_checked.arguments;
    arguments.set(u"jvm"_s, m_gate.script());
    arguments.set(u"prof"_s, m_harness.profiler(*library));
    QProcessEnvironment environment = userEnvironment();
    if (m_sharesLock)
        environment.insert(toolOptions, (environment.value(toolOptions) + u' ' + ignoringLock).trimmed());

    m_file.emplace(m_path, Manifest{.recipe = m_checked.stored,
                                    .commandsRun = {arguments.words()},
                                    .time = QDateTime::currentDateTimeUtc(),
                                    .processor = processorName(),
                                    .checksums = m_harness.sources().checksums()});
    m_observer.progressed(m_follower.progress());
    m_jmh.emplace(arguments.words(), m_checked.recipe.folder, environment);
    followUntilForkWaits();
}

void JmhRun::runFork()
{
    const ForkGate::Request request = *std::exchange(m_request, std::nullopt);
    const ConsoleFollower::ForkId fork = m_follower.fork();
    const QString benchmark = m_follower.benchmarkName();
    const qsizetype classPath = std::max<qsizetype>(0, request.arguments.lastIndexOf("-cp"_L1));
    QStringList flags = request.arguments.first(classPath);
    if (m_sharesLock)
        flags.removeOne(ignoringLock);

    m_harness.noteClassPath(request.arguments.sliced(classPath));
    const auto done =
        m_harness.checkClassPath()
            .and_then([&] { return m_harness.start(javaFor(benchmark), flags, request.arguments.sliced(classPath)); })
            .and_then([&](const ForkHarness::Start& start) {
                correctHeader(start);
                const qsizetype consoleBefore = settledConsole().size();
                m_forksStarted = m_follower.forksBegun();
                m_gate.answer(request, environmentOfForks(), start.command);
                followUntilForkWaits();
                const bool isKept = m_follower.lastWholeFork() == m_forksStarted && !fork.isWarmup;
                const auto packed = m_harness.checkClassPath().and_then(
                    [&] { return isKept ? packFork(fork, benchmark) : Result<void>(); });
                m_unsettledFrom = packed ? m_unsettledFrom : consoleBefore;
                return packed;
            });
    if (!done)
        m_failure = done.error();
}

void JmhRun::followUntilForkWaits()
{
    using namespace std::chrono_literals;
    // A build tool may pass JMH's output on a little later than the fork starts.
    QDeadlineTimer patience(QDeadlineTimer::Forever);
    while (m_jmh->isRunning() && !m_observer.isStopped() && !m_follower.lacksFork()) {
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
            m_hostJava = m_hostJava.isEmpty() ? request->parent : m_hostJava;
            if (request->isForFork()) {
                m_request = std::move(request);
                patience.setRemainingTime(20s);
            } else {
                m_gate.answerWithJava(environmentOfForks(), javaFor({}));
            }
        }
    }
    m_request.reset();
    take(m_jmh->read(0ms));
}

void JmhRun::take(QByteArrayView output)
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
            m_observer.progressed(m_follower.progress());
    }
    if (m_follower.progress() != before)
        m_observer.progressed(m_follower.progress());
}

QString JmhRun::javaFor(const QString& benchmark)
{
    if (!m_checked.forkJava.isEmpty() || benchmark.isEmpty())
        return m_checked.forkJava.isEmpty() ? m_hostJava : m_checked.forkJava;
    if (!m_listed)
        m_listed = benchmarksOnClassPath(m_harness.classPath());
    const auto found = std::ranges::find(*m_listed, benchmark, &ListedBenchmark::name);
    return found == m_listed->end() || found->jvm.isEmpty() ? m_hostJava : found->jvm;
}

QString JmhRun::environmentOfForks() const
{
    if (!m_sharesLock)
        return u":"_s;
    const QString own = userEnvironment().value(toolOptions);
    return own.isEmpty() ? u"unset "_s + toolOptions : toolOptions + u'=' + shellQuoted(own);
}

/// JMH takes the script for the JVM, and does not know of added flags.
void JmhRun::correctHeader(const ForkHarness::Start& start)
{
    const qsizetype header = m_console.lastIndexOf("# VM invoker: ");
    if (header < 0 || !m_console.sliced(header).startsWith("# VM invoker: " + m_gate.script().toUtf8()))
        return;
    // The JDK's sources lie beside its own `java`, and a link to that may later lead to another JDK.
    replaceValue(m_console, "# VM invoker: ", [&start](const QString&) {
        const QFileInfo java(start.jvm.java);
        return java.isSymLink() ? java.canonicalFilePath() : start.jvm.java;
    });
    replaceValue(m_console, "# VM version: ", [&start](const QString& printed) {
        return start.jvm.release > 0 ? start.jvm.description : printed;
    });
    replaceValue(m_console, "# VM options: ", [this](QString printed) {
        printed = (printed.remove("<none>"_L1).remove(m_sharesLock ? ignoringLock : "<none>"_L1) + u' ' +
                   m_checked.recipe.addedJvmFlags)
                      .simplified();
        return printed.isEmpty() ? u"<none>"_s : printed;
    });
}

Result<void> JmhRun::packFork(const ConsoleFollower::ForkId& fork, const QString& benchmark)
{
    return m_harness.collect(Manifest::ForkFiles::of(fork.benchmark, fork.fork), benchmark)
        .and_then([this](std::vector<ZipEntry> entries) {
            return m_file->addFork(std::move(entries), settledConsole()).transform_error([](Error error) {
                error.remedy = u"The run was stopped. Make room, or name a file in another folder with -o."_s;
                return error;
            });
        });
}

Recordings JmhRun::finish()
{
    Recordings outcome{.failure = m_failure, .notes = m_checked.notes + m_harness.sources().notes()};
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

void JmhRun::explainOutcome(Recordings& outcome, std::optional<int> status) const
{
    constexpr int shownLines = 12;
    if (m_follower.lacksFork()) {
        outcome.failure = {.cause = u"%1 has @Fork(0), and only a fork can be recorded."_s.arg(
                               m_follower.progress().current.benchmark),
                           .remedy = u"Add -f 1."_s};
    } else if (!m_follower.failures().empty()) {
        QStringList names;
        QStringList details;
        for (const auto& [benchmark, lines] : m_follower.failures()) {
            names << benchmark;
            details << benchmark + u": "_s + lines.join(u'\n');
        }
        outcome.failure = {
            .cause = u"A fork of %1 failed."_s.arg(names.size() > 1 ? u"each of "_s + listed(names) : names.front())};
        outcome.details = details.join(u'\n');
    } else if (m_follower.benchmarkName().isEmpty()) {
        outcome.failure = whyJmhRanNothing(m_console, m_checked.recipe.jar);
        outcome.details = outcome.failure->remedy.isEmpty() ? tailOf(m_console, shownLines) : QString();
    } else if (status != 0 || outcome.paths.isEmpty()) {
        outcome.failure = {.cause = u"JMH ended before the end of its run."_s};
        outcome.details = tailOf(m_console, shownLines);
    }
}

} // namespace asmheat
