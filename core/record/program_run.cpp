#include "core/read/jfr/program.h"
#include "core/record/host.h"
#include "core/record/interruption.h"
#include "core/record/program_harness.h"
#include "core/record/recording_file.h"
#include "core/record/runs.h"
#include "core/support/text.h"
#include "core/wording/program_text.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QElapsedTimer>
#include <QThread>

#include <csignal>

namespace asmheat {
namespace {

using namespace std::chrono_literals;
using Collected = ProgramHarness::Collected;

class ProgramRun
{
public:
    explicit ProgramRun(const RunPlan& plan)
        : m_plan(plan)
    {
    }

    Recordings run() &&
    {
        const auto done = linkAsyncProfiler(m_scratch)
                              .and_then([this](const QString& library) { return m_harness.start(library); })
                              .and_then([this](const ProgramHarness::Start& start) { return runToEnd(start); })
                              .and_then([this] { return pack(); });
        if (!done)
            m_outcome.failure = done.error();
        if (m_outcome.failure && m_outcome.details.isEmpty())
            m_outcome.details = tailOf(m_output, 12);
        return std::move(m_outcome);
    }

private:
    Result<void> runToEnd(const ProgramHarness::Start& start)
    {
        m_plan.observer.progressed({.stage = RunProgress::Stage::Running});
        QElapsedTimer elapsed;
        elapsed.start();
        Child command(start.command, m_plan.recipe.folder, start.environment, m_plan.observer.hasTerminal);
        if (!command.isRunning() && !command.ending())
            return failureIn(start.command.front(),
                             u"It cannot be started: %1."_s.arg(tailOf(command.read(0ms), 1).section(u": "_s, -1)));

        const auto seconds = [&elapsed] { return std::chrono::duration<double>(elapsed.durationElapsed()).count(); };
        const std::optional<double> duration = m_plan.recipe.duration;
        const auto isOver = [&] { return m_plan.observer.isStopped() || (duration && seconds() >= *duration); };
        waitFor(command, [&] { return isOver() || !command.isRunning(); });
        if (!isOver()) {
            // A daemon that the build tool has started would be sampled for good.
            signalJvms(SIGTERM, true);
            waitFor(command, [patience = QDeadlineTimer(2s)] { return patience.hasExpired(); });
            if (isAnyRunning(command))
                m_plan.observer.progressed({.stage = RunProgress::Stage::Outlasting});
            waitFor(command, isOver);
        }
        const bool wasStopped = isAnyRunning(command) || m_plan.observer.isStopped();
        // A terminal's Ctrl+C has reached the program too, and it may end in its own way.
        for (const auto& [patience, signal] :
             {std::pair(Interruption::hasCome() ? 2s : 0s, SIGTERM), std::pair(30s, SIGKILL)}) {
            waitFor(command, [deadline = QDeadlineTimer(patience)] { return deadline.hasExpired(); });
            command.send(signal);
            signalJvms(signal, false);
        }
        waitFor(command, neverStop);
        m_seconds = seconds();
        m_ending = command.ending().value_or(Ending());
        m_ending.wasStopped = wasStopped;
        return {};
    }

    bool isAnyRunning(const Child& command) const { return command.isRunning() || !m_harness.runningJvms().empty(); }

    void waitFor(Child& command, const StopCheck& isEnough)
    {
        constexpr qsizetype keptOutput = 1 << 16;
        while (isAnyRunning(command) && !isEnough()) {
            m_output = (m_output + command.read(100ms)).right(keptOutput);
            if (!command.isRunning() && isAnyRunning(command))
                QThread::sleep(50ms);
        }
    }

    void signalJvms(int signal, bool onlyOfBuildTools) const
    {
        for (const auto& [process, words] : m_harness.runningJvms()) {
            const auto namesTool = [](const auto& pair) {
                return !std::get<1>(pair).startsWith(u'-') && !isClassPathOption(std::get<0>(pair)) &&
                       isCommandOfBuildTool(std::get<1>(pair));
            };
            if (!onlyOfBuildTools || std::ranges::any_of(words | std::views::pairwise, namesTool))
                kill(static_cast<pid_t>(process), signal);
        }
    }

    Result<void> pack()
    {
        m_plan.observer.progressed({.stage = RunProgress::Stage::Packing});
        std::vector<Collected> jvms;
        // A build tool starts before what it runs, and its JVM must not be the one that the user's sources go to.
        for (const auto processes = m_harness.processes(); const qint64 process : processes | std::views::reverse)
            m_outcome.notes << jvms.emplace_back(m_harness.collect(process)).memoryErrors;
        m_outcome.notes << m_harness.sources().notes();
        const Error nothing = whyNothing(jvms);
        const auto lost =
            std::ranges::count_if(jvms, [](const Collected& jvm) { return jvm.isCut && jvm.weight == 0; });
        std::erase_if(jvms, [](const Collected& jvm) { return jvm.weight == 0; });
        if (jvms.empty())
            return std::unexpected(nothing);
        std::ranges::stable_sort(jvms, std::greater(), [](const Collected& jvm) {
            return std::tuple(!jvm.program.isBuildTool, !jvm.sources.empty(), jvm.weight);
        });
        if (lost > 0)
            m_outcome.notes << u"The samples of %1 are lost, through a crash or a kill in the first five seconds."_s
                                   .arg(counted(lost, u"JVM"));
        if (jvms.front().program.isBuildTool)
            m_outcome.notes
                << u"Only the build tool's own JVM was recorded. If your code ran in a daemon that was there before, stop that (gradle --stop, mvnd --stop) or add --no-daemon. If it did not run, the tool may have found it up to date."_s;
        return write(jvms);
    }

    Result<void> write(const std::vector<Collected>& jvms)
    {
        Manifest manifest{.recipe = m_plan.stored,
                          .commandsRun = {m_plan.recipe.command},
                          .time = m_startedAt,
                          .processor = processorName(),
                          .checksums = m_harness.sources().checksums(),
                          .ending = m_ending};
        QString console = u"# Command: %1\n# It %2 after %3 s.\n"_s.arg(shellText(m_plan.recipe.command),
                                                                        endingText(m_ending), fixed(m_seconds, 2));
        std::vector<ZipEntry> entries;
        for (const Collected& jvm : jvms) {
            manifest.programs.push_back(jvm.program);
            const auto names = Manifest::ForkFiles::of(countOf(manifest.programs), 1);
            entries.insert(entries.end(), {{names.hotSpotLog, jvm.hotSpotLog}, {names.samples, jvm.samples}});
            appendTo(entries, jvm.sources);
            const JvmIdentity& identity = jvm.program.jvm;
            console += u"\n# Process %1: %2\n# VM version: %3\n# VM options: %4\n"_s.arg(
                QString::number(identity.process.value_or(0)), printable(identity.command), printable(identity.version),
                printable(identity.flags));
        }
        RecordingFile file(m_plan.path, manifest);
        const auto written =
            file.addFork(std::move(entries), console.toUtf8()).and_then([&] { return file.finish(console.toUtf8()); });
        if (!file.path().isEmpty())
            m_outcome.paths << file.path();
        m_outcome.failure = file.whyMoved();
        if (!m_outcome.failure && !m_ending.isComplete() && !m_ending.wasStopped)
            m_outcome.failure = {
                .cause = u"The command %1. What was sampled until then is kept."_s.arg(endingText(m_ending))};
        return written;
    }

    Error whyNothing(const std::vector<Collected>& jvms)
    {
        const QString ended = u"The command %1 after %2 s"_s.arg(endingText(m_ending), fixed(m_seconds, 2));
        for (const Collected& jvm : jvms)
            m_outcome.details += jvm.startupError;
        if (jvms.empty())
            return {
                .cause = ended + u" and started no JVM, so nothing was recorded."_s,
                .remedy =
                    m_ending.status != 0
                        ? QString()
                        : u"A JVM is reached through JAVA_TOOL_OPTIONS, which a daemon that was there before, a container and sudo do not get."_s};
        if (!m_outcome.details.isEmpty())
            return {.cause = ended + u", and its JVM could not start."_s};
        if (std::ranges::any_of(jvms, &Collected::isCut))
            return {.cause =
                        ended + u", and its JVM had not yet saved any samples, which it does every five seconds."_s};
        return {.cause = ended + u", before any sample fell in Java code, so nothing was recorded."_s,
                .remedy = u"Give it more work."_s};
    }

    const RunPlan& m_plan;
    QTemporaryDir m_scratch{QDir::temp().absoluteFilePath(u"asmheat-XXXXXX"_s)};
    ProgramHarness m_harness{m_plan.recipe, m_scratch.path()};
    QDateTime m_startedAt = QDateTime::currentDateTimeUtc();
    /// The end of it, where it has no terminal.
    QByteArray m_output;
    Ending m_ending;
    double m_seconds = 0;
    Recordings m_outcome;
};

} // namespace

Recordings recordProgram(const RunPlan& plan)
{
    return ProgramRun(plan).run();
}

} // namespace asmheat
