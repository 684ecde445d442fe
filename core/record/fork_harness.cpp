#include "core/record/fork_harness.h"

#include "core/read/jfr/weighing.h"
#include "core/read/recording/counts.h"
#include "core/record/log_trimming.h"
#include "core/record/perf.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>

namespace asmheat {
namespace {

/// JMH loads async-profiler from Java.
constexpr int firstToWarnOfNativeCode = 24;
constexpr auto jfrName = "samples.jfr"_L1;
constexpr auto perfName = "perf.data"_L1;

} // namespace

ForkHarness::ForkHarness(const CheckedRecipe& checked, QString scratch)
    : m_checked(checked)
    , m_scratch(std::move(scratch))
    , m_sources(checked.recipe, m_scratch)
{
}

QString ForkHarness::profiler(const QString& library) const
{
    // JMH names a folder below `dir` after the benchmark's parameters, which can be too long for a file system. The
    // comma ends the path for async-profiler, and leaves that name to an option that a JFR file ignores.
    return u"async:libPath=%1;output=jfr;dir=%2,title=;rawCommand=%3"_s.arg(library, inScratch(jfrName),
                                                                            samplingOptions);
}

void ForkHarness::noteClassPath(const QString& classPath)
{
    for (const auto all = classPath.split(u':', Qt::SkipEmptyParts); const QString& path : all) {
        m_classPath << QDir(m_checked.recipe.folder).absoluteFilePath(path);
        m_builtAt.push_back(timeOfBuild(m_classPath.back()));
    }
    if (m_checked.forkJava.isEmpty())
        m_listed = benchmarksOnClassPath(m_classPath);
}

Result<void> ForkHarness::checkClassPath() const
{
    for (const auto& [path, time] : std::views::zip(m_classPath, m_builtAt)) {
        if (timeOfBuild(path) != time)
            return failureIn(
                path,
                u"It was rebuilt during the run, so further forks would not fit the sources, and the run was stopped."_s,
                u"Record again, and build nothing meanwhile."_s);
    }
    return {};
}

Result<ForkHarness::Start> ForkHarness::start(const QString& benchmark, const QString& usualJava,
                                              const QStringList& given, const QStringList& rest)
{
    if (m_classPath.isEmpty())
        noteClassPath(rest.value(1));
    if (const auto unchanged = checkClassPath(); !unchanged)
        return std::unexpected(unchanged.error());
    for (const auto old = QDir(m_scratch).entryInfoList({jfrName, perfName, u"hotspot-*.log"_s}, QDir::Files);
         const QFileInfo& file : old)
        QFile::remove(file.filePath());

    const auto found = std::ranges::find(m_listed, benchmark, &ListedBenchmark::name);
    const QString java = found == m_listed.end() || found->jvm.isEmpty() ? usualJava : found->jvm;
    const QStringList flags = given + QProcess::splitCommand(m_checked.recipe.addedJvmFlags);
    const auto [known, isNew] = m_jvms.try_emplace(QStringList{java} + flagsThatChooseJit(flags));
    Jvm& jvm = known->second;
    if (isNew)
        jvm = Jvm::of(java, flags);

    return CodeLogging::of(jvm, flags, m_checked.recipe.folder, m_scratch).transform([&](const CodeLogging& logging) {
        m_logFile = logging.logFile;
        QStringList command =
            m_checked.events.isEmpty() ? QStringList() : perfRecording(m_checked.events, inScratch(perfName));
        command << java << logging.leadingFlags << flags << logging.flags;
        if (jvm.release >= firstToWarnOfNativeCode)
            command << u"--enable-native-access=ALL-UNNAMED"_s;
        return Start{jvm, command + rest};
    });
}

Result<std::vector<ZipEntry>> ForkHarness::collect(const Manifest::ForkFiles& names, const QString& benchmark)
{
    const QByteArray jfr = contentsOf(inScratch(jfrName));
    QByteArray log = contentsOf(writtenLogFile(m_logFile));
    auto events = readJfrEvents(QByteArrayView(jfr));
    if (jfr.isEmpty() || !events || events->isCut || !log.contains("<hotspot_log "))
        return failure(
            u"The samples or the log of a fork of %1 are missing or cut short, so the run was stopped."_s.arg(
                benchmark),
            u"See that %1 has room, or set TMPDIR."_s.arg(QDir::tempPath()));

    const Samples samples = weighed(std::move(*events));
    TrimmedLog trimmed = trimmedLog(std::move(log), samples);
    std::vector<ZipEntry> entries{{names.hotSpotLog, trimmed.text}};
    if (!m_checked.events.isEmpty())
        entries.push_back({names.counts, countersAsText(countersIn(inScratch(perfName), samples))});
    entries.push_back({names.samples, jfr});

    trimmed.methods << Method::java(benchmark.section(u'.', 0, -2), benchmark.section(u'.', -1));

    appendTo(entries,
             m_sources.takeFilesOf(trimmed.methods, m_builtAt.empty() ? QDateTime() : std::ranges::max(m_builtAt)));
    return entries;
}

} // namespace asmheat
