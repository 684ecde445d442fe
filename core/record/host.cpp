#include "core/record/host.h"

#include "core/support/text.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <QStandardPaths>

namespace asmheat {

namespace {

QString firstMatchIn(const QString& path, const QString& pattern)
{
    QFile file(path);
    const QString text = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    return QRegularExpression(pattern).match(text).captured(1);
}

bool hasHsdis(const QString& java)
{
    const QString home = QFileInfo(QFileInfo(java).canonicalFilePath()).dir().filePath(u".."_s);
    const QStringList names{u"*hsdis-*.so"_s};
    const QStringList libraryPath = userEnvironment().value(u"LD_LIBRARY_PATH"_s).split(u':', Qt::SkipEmptyParts);
    return QDirIterator(home, names, QDir::Files, QDirIterator::Subdirectories).hasNext() ||
           std::ranges::any_of(libraryPath + QStringList{u"/usr/lib"_s, u"/usr/lib64"_s, u"/usr/local/lib"_s},
                               [&names](const QString& folder) { return !QDir(folder).entryList(names).isEmpty(); });
}

ChildResult countWith(const QString& events, const StopCheck& isStopped)
{
    return runChild({u"perf"_s, u"stat"_s, u"--event"_s, events, u"--log-fd"_s, u"2"_s, u"true"_s}, {}, isStopped);
}

} // namespace

Result<QString> findJava(const QString& jdk, const QString& folder)
{
    const QString home = jdk.isEmpty() ? userEnvironment().value(u"JAVA_HOME"_s) : jdk;
    const QString given = QDir(folder).absoluteFilePath(home);
    for (const QString& candidate : {QString(given + u"/bin/java"_s), given}) {
        if (const QFileInfo file(candidate); !home.isEmpty() && file.isFile() && file.isExecutable())
            return QDir::cleanPath(candidate);
    }
    const QString remedy = u"Name a JDK with --java, or install one: sudo apt install default-jdk"_s;
    if (!home.isEmpty())
        return std::unexpected(Error{.file = home,
                                     .cause = jdk.isEmpty() ? u"JAVA_HOME names it, but it has no bin/java."_s
                                                            : u"It is neither a JDK nor its java."_s,
                                     .remedy = jdk.isEmpty() ? remedy : u"Name the folder that holds bin/java."_s});
    if (const QString found = QStandardPaths::findExecutable(u"java"_s); !found.isEmpty())
        return found;
    return std::unexpected(
        Error{.cause = u"There is no java: JAVA_HOME is not set, and PATH has none."_s, .remedy = remedy});
}

QStringList installedJdks()
{
    QStringList homes;
    for (const QString& parent : {u"/usr/lib/jvm"_s, u"/opt"_s, QDir::home().filePath(u".sdkman/candidates/java"_s),
                                  QDir::home().filePath(u".jdks"_s)}) {
        for (const auto all = QDir(parent).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
             const QFileInfo& home : all) {
            if (findJava(home.filePath(), {}))
                homes << home.canonicalFilePath();
        }
    }
    homes.removeDuplicates();
    return homes;
}

Result<void> checkJava(const QString& java, const StopCheck& isStopped)
{
    constexpr int firstToPrintHex = 13;
    static const QRegularExpression version(u"version \"(?:1\\.)?(\\d+)"_s);
    const ChildResult result = runChild({java, u"-version"_s}, {}, isStopped);
    if (result.status != 0)
        return std::unexpected(Error{.file = java,
                                     .cause = u"It does not run: “%1”."_s.arg(tailOf(result.output, 1)),
                                     .remedy = u"Name another JDK with --java."_s});
    const int release = version.match(QString::fromUtf8(result.output)).captured(1).toInt();
    if (release > 0 && release < firstToPrintHex && !hasHsdis(java))
        return std::unexpected(
            Error{.file = java,
                  .cause = u"JDK %1 prints no code without the hsdis plug-in, and has none."_s.arg(release),
                  .remedy = u"Name JDK 13 or later with --java, or put hsdis into its lib/server folder."_s});
    return {};
}

Result<void> checkPerf(const StopCheck& isStopped)
{
    if (QSysInfo::kernelType() != "linux"_L1)
        return std::unexpected(Error{.cause = u"asmheat records on Linux only."_s,
                                     .remedy = u"Run JMH with -prof xperfasm or xctraceasm, and open its output."_s});
    const QString install =
        u"Install it: sudo apt install linux-perf; on Ubuntu, sudo apt install linux-tools-$(uname -r)"_s;
    if (QStandardPaths::findExecutable(u"perf"_s).isEmpty())
        return std::unexpected(Error{.cause = u"There is no perf in PATH."_s, .remedy = install});
    const ChildResult trial = countWith(u"cpu-clock"_s, isStopped);
    if (trial.status == 0)
        return {};
    if (!trial.output.contains("perf_event_paranoid") && !trial.output.contains("ermission"))
        return std::unexpected(Error{
            .cause = u"perf does not run: “%1”."_s.arg(QString::fromUtf8(trial.output.trimmed()).section(u'\n', 0, 0)),
            .remedy = install});
    return std::unexpected(Error{
        .cause = u"The system does not let perf sample, and kernel.perf_event_paranoid is %1."_s.arg(
            firstMatchIn(u"/proc/sys/kernel/perf_event_paranoid"_s, u"(\\S+)"_s)),
        .remedy = u"Allow it: sudo sysctl kernel.perf_event_paranoid=1. A container also needs --cap-add PERFMON."_s});
}

QString bestEvents(const QString& scratchFolder, const StopCheck& isStopped)
{
    const QString hardware = u"cycles,instructions"_s;
    const QString software = u"cpu-clock"_s;
    // A processor with two kinds of core counts `cpu_core/cycles/`, which JMH does not know for `cycles`.
    if (const ChildResult counted = countWith(hardware, isStopped);
        counted.status != 0 || counted.output.contains("<not ") || counted.output.contains("cycles/"))
        return software;
    // Some virtual machines can count, but not sample.
    const QString data = QDir(scratchFolder).filePath(u"trial.data"_s);
    runChild({u"perf"_s, u"record"_s, u"--no-buildid"_s, u"--no-buildid-cache"_s, u"--freq"_s, u"1000"_s, u"--event"_s,
              hardware, u"--output"_s, data, u"sh"_s, u"-c"_s, u"i=0; while [ $i -lt 30000 ]; do i=$((i+1)); done"_s},
             {}, isStopped);
    const QByteArray samples =
        runChild({u"perf"_s, u"script"_s, u"--fields"_s, u"event"_s, u"--input"_s, data}, {}, isStopped).output;
    return samples.contains("cycles:") && samples.contains("instructions:") ? hardware : software;
}

QString processorName()
{
    const QString model = firstMatchIn(u"/proc/cpuinfo"_s, uR"(model name\s*: (.*))"_s);
    return model.isEmpty() ? QSysInfo::currentCpuArchitecture() : model;
}

} // namespace asmheat
