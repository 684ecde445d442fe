#include "core/record/fork_harness.h"

#include "core/profile/source_places.h"
#include "core/read/jfr/weighing.h"
#include "core/read/recording/counts.h"
#include "core/record/log_trimming.h"
#include "core/record/perf.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>

namespace asmheat {
namespace {

constexpr auto jfrName = "samples.jfr"_L1;
constexpr auto perfName = "perf.data"_L1;

QStringList sourceFoldersFor(const Recipe& recipe)
{
    if (!recipe.keepsSources)
        return {};
    const QDir base(recipe.folder);
    QStringList folders;
    for (const QString& folder : recipe.sourceFolders)
        folders << base.absoluteFilePath(folder);
    const auto jar = std::ranges::find_if(
        recipe.command, [](const QString& word) { return word.endsWith(".jar"_L1) && !word.contains(u':'); });
    for (const QString& path : {recipe.jar, jar == recipe.command.end() ? QString() : *jar, u"."_s}) {
        if (folders.isEmpty() && !path.isEmpty())
            folders = sourceFoldersOfProject(QFileInfo(base.absoluteFilePath(path)).path());
    }
    return folders.isEmpty() && base.exists(u"src"_s) ? QStringList{base.filePath(u"src"_s)} : folders;
}

/// Of a jar, or of the newest class in a folder.
QDateTime timeOfBuild(const QString& path)
{
    if (const QFileInfo jar(path); !jar.isDir())
        return jar.lastModified();
    QDateTime newest;
    for (QDirIterator files(path, {u"*.class"_s}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        newest = std::max(newest, files.nextFileInfo().lastModified());
    return newest;
}

/// The newest file that fits the name, in which HotSpot has filled in the process and the time.
QString writtenLogFile(const QString& path)
{
    static const QRegularExpression placeholder(u"%[pt]"_s);
    const QFileInfo given(path);
    return given.dir()
        .entryInfoList({given.fileName().replace(placeholder, u"*"_s)}, QDir::Files | QDir::Hidden, QDir::Time)
        .value(0)
        .filePath();
}

} // namespace

ForkHarness::ForkHarness(const CheckedRecipe& checked, QString scratch)
    : m_checked(checked)
    , m_scratch(std::move(scratch))
    , m_sources(sourceFoldersFor(checked.recipe), m_scratch)
{
}

QString ForkHarness::profiler(const QString& library) const
{
    // JMH names a folder below `dir` after the benchmark's parameters, which can be too long for a file system. The
    // comma ends the path for async-profiler, and leaves that name to an option that a JFR file ignores.
    return u"async:libPath=%1;output=jfr;dir=%2,title=;rawCommand=%3"_s.arg(library, inScratch(jfrName),
                                                                            samplingOptions);
}

void ForkHarness::noteClassPath(const QStringList& rest)
{
    for (const auto all = m_classPath.isEmpty() ? rest.value(1).split(u':', Qt::SkipEmptyParts) : QStringList();
         const QString& path : all) {
        m_classPath << QDir(m_checked.recipe.folder).absoluteFilePath(path);
        m_builtAt.push_back(timeOfBuild(m_classPath.back()));
    }
}

Result<void> ForkHarness::checkClassPath() const
{
    for (const auto& [path, time] : std::views::zip(m_classPath, m_builtAt)) {
        if (timeOfBuild(path) != time)
            return std::unexpected(Error{
                .file = path,
                .cause =
                    u"It was rebuilt during the run, so further forks would not fit the sources, and the run was stopped."_s,
                .remedy = u"Record again, and build nothing meanwhile."_s});
    }
    return {};
}

Result<ForkHarness::Start> ForkHarness::start(const QString& java, const QStringList& flags, const QStringList& rest)
{
    for (const QLatin1StringView name : {jfrName, perfName, "hotspot.log"_L1})
        QFile::remove(inScratch(name));

    Start start{.flags = flags + QProcess::splitCommand(m_checked.recipe.addedJvmFlags)};
    const auto [known, isNew] = m_jvms.try_emplace(QStringList{java} + flagsThatChooseJit(start.flags));
    if (isNew)
        known->second = Jvm::of(java, start.flags);
    start.jvm = known->second;

    return CodeLogging::of(start.jvm, start.flags, m_checked.recipe.folder, m_scratch)
        .transform([&](const CodeLogging& logging) {
            m_logFile = logging.logFile;
            const QStringList perf =
                m_checked.events.isEmpty() ? QStringList() : perfRecording(m_checked.events, inScratch(perfName));
            start.command = perf + QStringList{java} + logging.leadingFlags + start.flags + logging.flags + rest;
            return start;
        });
}

Result<std::vector<ZipEntry>> ForkHarness::collect(const Manifest::ForkFiles& names, const QString& benchmark)
{
    const QByteArray jfr = contentsOf(inScratch(jfrName));
    QByteArray log = contentsOf(writtenLogFile(m_logFile));
    auto events = readJfrEvents(QByteArrayView(jfr));
    if (jfr.isEmpty() || !events || events->isCut || !log.contains("<hotspot_log "))
        return std::unexpected(Error{
            .cause = u"The samples or the log of a fork of %1 are missing or cut short, so the run was stopped."_s.arg(
                benchmark),
            .remedy = u"See that %1 has room, or set TMPDIR."_s.arg(QDir::tempPath())});

    const Samples samples = weighed(std::move(*events));
    TrimmedLog trimmed = trimmedLog(std::move(log), samples);
    std::vector<ZipEntry> entries{{names.hotSpotLog, trimmed.text}};
    if (!m_checked.events.isEmpty())
        entries.push_back({names.counts, countersAsText(countersIn(inScratch(perfName), samples))});
    entries.push_back({names.samples, jfr});

    trimmed.methods << Method::java(benchmark.section(u'.', 0, -2), benchmark.section(u'.', -1));
    for (const int stack : std::views::iota(0, samples.stacks.size()))
        trimmed.methods << samples.stacks.innermost(stack).method;
    std::ranges::move(
        m_sources.takeFilesOf(trimmed.methods, m_builtAt.empty() ? QDateTime() : std::ranges::max(m_builtAt)),
        std::back_inserter(entries));
    return entries;
}

} // namespace asmheat
