#include "core/record/program_harness.h"

#include "core/read/jfr/program.h"
#include "core/read/jfr/weighing.h"
#include "core/record/host.h"
#include "core/record/log_trimming.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {
namespace {

constexpr auto ignoringUnknownFlags = "-XX:+IgnoreUnrecognizedVMOptions"_L1;

/// A chunk of the file is whole every five seconds, and outlasts a crash. A program keeps all cores busy, and so is
/// sampled less often than a benchmark.
QString agentFlag(const QString& library, const QString& scratch)
{
    return u"-agentpath:%1=start,quiet,event=cpu,interval=4000000,features=vtable+pcaddr,jfropts=30,chunktime=5,jfr,file=%2/%3.jfr"_s
        .arg(library, scratch, u"%p"_s);
}

QString asOptions(QStringList flags)
{
    for (QString& flag : flags)
        flag = flag.contains(u' ') || flag.contains(u'\'') ? u"\"%1\""_s.arg(flag) : flag;
    return flags.join(u' ');
}

/// The JIT's threads each write a log of their own, always in /tmp, and only a JVM that ends well joins them.
QByteArray takeCompilerLogs(qint64 process)
{
    QByteArray all;
    for (const auto files =
             QDir(u"/tmp"_s).entryInfoList({u"hs_c*_pid%1.log"_s.arg(process)}, QDir::Files | QDir::NoSymLinks);
         const QFileInfo& file : files) {
        all += '\n' + contentsOf(file.filePath());
        QFile::remove(file.filePath());
    }
    return all;
}

/// With its output in the log, the JVM does not print why it cannot start.
QString startupErrorIn(const QByteArray& log)
{
    const qsizetype error = log.indexOf("Error occurred during initialization");
    return error < 0
               ? QString()
               : tailOf(log.sliced(error).first(std::min(log.size() - error, log.indexOf('<', error) - error)), 4);
}

/// Nor does it print that it ran out of memory, or where it dumped the heap.
QStringList memoryErrorsIn(const QByteArray& log)
{
    QStringList lines;
    for (const QByteArrayView start : {"\nDumping heap to ", "\nTerminating due to ", "\nAborting due to "}) {
        if (const qsizetype at = log.indexOf(start) + 1; at > 0)
            lines << u"The JVM said: "_s + tailOf(log.mid(at, log.indexOf('\n', at) - at), 1);
    }
    return lines;
}

} // namespace

ProgramHarness::ProgramHarness(const Recipe& recipe, QString scratch)
    : m_recipe(recipe)
    , m_scratch(std::move(scratch))
    , m_sources(recipe, m_scratch)
{
}

Result<ProgramHarness::Start> ProgramHarness::start(const QString& asyncProfiler)
{
    Start start{m_recipe.command, userEnvironment()};
    QString& first = start.command.front();
    const bool startsJava = QFileInfo(first).fileName() == "java"_L1;
    const auto java = findJava(m_recipe.java, m_recipe.folder);
    if (!m_recipe.java.isEmpty()) {
        if (!java)
            return std::unexpected(java.error());
        const QString bin = QFileInfo(QFileInfo(*java).canonicalFilePath()).path();
        start.environment.insert(u"JAVA_HOME"_s, QFileInfo(bin).path());
        start.environment.insert(u"PATH"_s, bin + u':' + start.environment.value(u"PATH"_s));
        first = startsJava ? *java : first;
    }

    const QString own = start.environment.value(toolOptions) + u' ' + m_recipe.addedJvmFlags;
    const QStringList ownFlags = QProcess::splitCommand(own) + (startsJava ? start.command : QStringList());
    const QString asked = first.contains(u'/') ? QDir(m_recipe.folder).absoluteFilePath(first) : first;
    const auto logging = CodeLogging::of(Jvm::of(startsJava ? asked : java.value_or(u"java"_s), ownFlags), ownFlags,
                                         m_recipe.folder, m_scratch);
    if (!logging)
        return std::unexpected(logging.error());
    m_logging = *logging;
    // Another command may start any JDK, and an old one would refuse flags that it does not know.
    if (!startsJava)
        m_logging.leadingFlags << ignoringUnknownFlags;
    else // Those are among asmheat's now.
        start.command.removeIf([](const QString& word) { return word.startsWith("-XX:CompilerDirectivesFile="_L1); });
    m_logging.flags << agentFlag(asyncProfiler, m_scratch);
    start.environment.insert(
        toolOptions, u"%1 %2 %3"_s.arg(asOptions(m_logging.leadingFlags), own.trimmed(), asOptions(m_logging.flags)));
    return start;
}

std::set<qint64> ProgramHarness::processes() const
{
    static const QRegularExpression digits(uR"(\d+)"_s);
    std::set<qint64> all;
    for (const auto names = QDir(m_scratch).entryList({u"*.jfr"_s, u"hotspot-*.log"_s}, QDir::Files);
         const QString& name : names)
        all.insert(digits.match(name).captured().toLongLong());
    return all;
}

std::map<qint64, QStringList> ProgramHarness::runningJvms() const
{
    std::map<qint64, QStringList> commands;
    for (const qint64 process : processes()) {
        // The number may be another process's by now.
        if (contentsOf(u"/proc/%1/environ"_s.arg(process)).contains(QFile::encodeName(m_scratch)))
            commands[process] = QString::fromUtf8(contentsOf(u"/proc/%1/cmdline"_s.arg(process))).split(u'\0');
    }
    return commands;
}

ProgramHarness::Collected ProgramHarness::collect(qint64 process)
{
    const QString logFile = QString(m_logging.logFile).replace("%p"_L1, u"pid%1"_s.arg(process));
    QByteArray log = contentsOf(writtenLogFile(logFile));
    // A JVM that is killed leaves the end of the last code that it printed in a buffer.
    if (log.lastIndexOf("<print_nmethod ") > log.lastIndexOf("</print_nmethod>"))
        log += "\n</print_nmethod>\n";
    log += takeCompilerLogs(process);
    Collected collected{.samples = contentsOf(u"%1/%2.jfr"_s.arg(m_scratch, QString::number(process))),
                        .startupError = startupErrorIn(log),
                        .memoryErrors = memoryErrorsIn(log)};
    auto events = readJfrEvents(QByteArrayView(collected.samples));
    collected.isCut = !events || events->isCut;
    if (!events)
        return collected;

    const Samples samples = weighed(std::move(*events));
    collected.weight = sumOf(samples.all | std::views::filter(isTimed), &Samples::Sample::weight);
    collected.program = programOf(samples);
    QString& flags = collected.program.jvm.flags;
    flags = flags.remove(m_logging.leadingFlags.join(u' ')).remove(m_logging.flags.join(u' ')).simplified();
    const TrimmedLog trimmed = trimmedLog(std::move(log), samples);
    collected.hotSpotLog = trimmed.text;
    collected.sources = m_sources.takeFilesOf(trimmed.methods, timeOfClasses());
    collected.program.isBuildTool = collected.program.isBuildTool && collected.sources.empty();
    return collected;
}

/// A source that is newer may not be the one that ran. Any command but `java` is taken to build what it runs.
QDateTime ProgramHarness::timeOfClasses() const
{
    QDateTime newest;
    for (const auto [previous, word] : m_recipe.command | std::views::pairwise) {
        if (word.endsWith(".java"_L1))
            return m_startedAt;
        for (const auto paths = isClassPathOption(previous) || previous == "-jar"_L1 ? word.split(u':') : QStringList();
             const QString& path : paths)
            newest = std::max(newest, timeOfBuild(QDir(m_recipe.folder).absoluteFilePath(path)));
    }
    return newest.isValid() && QFileInfo(m_recipe.command.front()).fileName() == "java"_L1
               ? std::min(newest, m_startedAt)
               : m_startedAt;
}

} // namespace asmheat
