#include "core/record/jmh_run.h"

#include "core/profile/source_places.h"
#include "core/read/load.h"
#include "core/read/recording/recording.h"
#include "core/read/text/source.h"
#include "core/record/console_follower.h"
#include "core/record/host.h"
#include "core/record/recording_file.h"
#include "core/record/source_snapshot.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>
#include <QTemporaryDir>

namespace asmheat {

namespace {

QStringList sourceFoldersOf(const Recipe& recipe, const QString& jar)
{
    if (!recipe.keepsSources)
        return {};
    QStringList folders;
    for (const QString& folder : recipe.sourceFolders)
        folders << QDir(recipe.folder).absoluteFilePath(folder);
    return folders.isEmpty() ? sourceFoldersOfProject(jar.isEmpty() ? recipe.folder : QFileInfo(jar).path()) : folders;
}

class JmhRun
{
public:
    JmhRun(const CheckedRecipe& checked, const RecordingObserver& observer)
        : m_checked(checked)
        , m_observer(observer)
        , m_jar(checked.jarPath())
        , m_manifest{.recipe = checked.recipe,
                     .time = QDateTime::currentDateTimeUtc(),
                     .processor = processorName(),
                     .console = u"console.log"_s}
    {
    }

    Recordings record(const std::vector<QStringList>& commands, const QString& events, const QString& path)
    {
        if (!m_scratch.isValid() || !QDir(m_scratch.path()).mkdir(u"forks"_s))
            return {.failure = Error{.file = QDir::tempPath(),
                                     .cause = u"It cannot be written to."_s,
                                     .remedy = u"Set TMPDIR to another folder."_s}};
        SourceSnapshot sources(sourceFoldersOf(m_checked.recipe, m_jar), m_scratch.path(),
                               QFileInfo(m_jar).lastModified());
        const QString profiler = m_checked.arguments.profiler(events, m_scratch.filePath(savedLogName),
                                                              m_scratch.filePath(savedSamplesName));
        for (const QStringList& command : commands) {
            if (m_hasEndedWell)
                measure(command + QStringList{u"-prof"_s, profiler});
        }

        if (const LogPtr log = parseLog(path, m_console).value_or(nullptr); log && hasReport(log)) {
            m_observer.progressed(
                {.stage = RunProgress::Stage::Packing, .finished = m_follower.progress().finished, .done = 1});
            keepFilesThatFit(log, sources);
            m_manifest.sources = sources.keepNamedFiles();
            write(path);
        }
        if (!m_result.failure)
            explainOutcome();
        return m_result;
    }

private:
    static constexpr auto savedLogName = "fork.log"_L1;
    static constexpr auto savedSamplesName = "fork.perf"_L1;

    static bool hasReport(const LogPtr& log)
    {
        return std::ranges::any_of(forksOf(log), [](const ForkRef& fork) { return fork.fork().report.has_value(); });
    }

    void measure(const QStringList& command)
    {
        const auto follow = [this](QByteArrayView piece) {
            const RunProgress before = m_follower.progress();
            if (const auto fork = m_follower.read(piece))
                secureFilesOf(*fork);
            if (m_follower.progress() != before)
                m_observer.progressed(m_follower.progress());
        };
        m_observer.progressed(m_follower.progress());
        m_manifest.commandsRun.push_back(command);
        const ChildResult result = runChild(
            command, m_checked.recipe.folder, [this] { return m_observer.isStopped() || m_follower.lacksFork(); },
            follow);
        m_console += result.output;
        m_hasEndedWell = result.status == 0;
    }

    /// Renaming costs nothing while the next fork runs.
    void secureFilesOf(ConsoleFollower::ForkId id)
    {
        const QString stem = u"forks/benchmark-%1-fork-%2"_s.arg(id.benchmark).arg(id.fork);
        const Manifest::ForkFiles files{id.benchmark, id.fork, stem + u".log"_s, stem + u".perf"_s};
        QDir scratch(m_scratch.path());
        if (!id.isWarmup && scratch.rename(savedLogName, files.hotSpotLog) &&
            scratch.rename(savedSamplesName, files.samples))
            m_manifest.forks.push_back(files);
        scratch.remove(savedLogName);
        scratch.remove(savedSamplesName);
    }

    /// A fork of a benchmark that did not finish has no report, and a full disk cuts files short without a word.
    void keepFilesThatFit(const LogPtr& log, SourceSnapshot& sources)
    {
        const EntryReader read = [this](const QString& name) {
            return readBytes(m_scratch.filePath(name), ignoreProgress);
        };
        std::erase_if(m_manifest.forks, [&](const Manifest::ForkFiles& files) {
            const auto fork = indicesOfFork(*log, files);
            const auto report =
                fork ? withSavedFiles(ForkRef{log, fork->first, fork->second}.report(), files, read, {}) : Report();
            if (report)
                sources.addFramesOf(*report);
            return !fork || !report;
        });
        m_forksWithoutFiles = -countOf(m_manifest.forks);
        for (const ForkRef& fork : forksOf(log)) {
            m_forksWithoutFiles += fork.fork().report && fork.report().capture == Capture::Processed ? 1 : 0;
            sources.addFramesOf(fork.report());
        }
    }

    /// Minutes of measuring must not be lost to a disk that has filled up meanwhile.
    void write(const QString& path)
    {
        const auto written = writeRecording(path, m_manifest, m_console, m_scratch.path());
        const QString elsewhere = m_scratch.path() + u".asmheat"_s;
        if (written) {
            m_result.paths << path;
            return;
        }
        m_result.failure = written.error();
        m_result.failure->remedy.clear();
        if (writeRecording(elsewhere, m_manifest, m_console, m_scratch.path())) {
            m_result.paths << elsewhere;
            m_result.failure->remedy = u"The recording is in %1 instead."_s.arg(elsewhere);
            return;
        }
        // The console output is the one file that is not on the disk yet, and the others make room for it.
        m_scratch.remove();
        if (const QString console = m_scratch.path() + u".log"_s; writeFile(console, m_console)) {
            m_result.paths << console;
            m_result.failure->remedy = u"Only the console output is kept, in %1."_s.arg(console);
        }
    }

    void explainOutcome()
    {
        constexpr int shownLines = 12;
        const QStringList& failed = m_follower.failedBenchmarks();
        if (m_follower.lacksFork()) {
            m_result.failure = {.cause = u"%1 has @Fork(0), and perfasm can only sample a fork."_s.arg(
                                    m_follower.progress().current.benchmark),
                                .remedy = u"Add -f 1."_s};
        } else if (!failed.isEmpty()) {
            m_result.failure = {
                .cause = u"A fork of %1 failed, so JMH printed no report for it."_s.arg(failed.join(u", "_s))};
            m_result.details = m_follower.failureText().join(u'\n');
        } else if (m_follower.progress().current.benchmark.isEmpty()) {
            m_result.failure = whyJmhRanNothing(m_console, m_checked.recipe.jar);
            m_result.details = m_result.failure->remedy.isEmpty() ? tailOf(m_console, shownLines) : QString();
        } else if (!m_hasEndedWell || m_result.paths.isEmpty()) {
            m_result.failure = {.cause = u"JMH ended before its last report."_s};
            m_result.details = tailOf(m_console, shownLines);
        } else if (m_forksWithoutFiles > 0) {
            m_result.failure = {
                .cause = u"The saved files of %1 are missing or cut short, so part of the heat is too."_s.arg(
                    counted(m_forksWithoutFiles, u"fork")),
                .remedy = u"See that %1 has room, or set TMPDIR."_s.arg(QDir::tempPath())};
        }
    }

    const CheckedRecipe& m_checked;
    const RecordingObserver& m_observer;
    QString m_jar;
    Manifest m_manifest;
    QTemporaryDir m_scratch{QDir::temp().absoluteFilePath(u"asmheat-XXXXXX"_s)};
    ConsoleFollower m_follower;
    QByteArray m_console;
    bool m_hasEndedWell = true;
    int m_forksWithoutFiles = 0;
    Recordings m_result;
};

} // namespace

Recordings recordOneRun(const CheckedRecipe& checked, const std::vector<QStringList>& commands, const QString& events,
                        const QString& path, const RecordingObserver& observer)
{
    return JmhRun(checked, observer).record(commands, events, path);
}

} // namespace asmheat
