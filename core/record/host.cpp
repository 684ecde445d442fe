#include "core/record/host.h"

#include "core/support/files.h"
#include "core/support/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace asmheat {
namespace {

QString asyncProfilerPath()
{
    const QDir folder(QCoreApplication::applicationDirPath());
    return QDir::cleanPath(folder.absoluteFilePath(QStringLiteral(ASMHEAT_ASYNC_PROFILER)));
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
        return failureIn(home,
                         jdk.isEmpty() ? u"JAVA_HOME names it, but it has no bin/java."_s
                                       : u"It is neither a JDK nor its java."_s,
                         jdk.isEmpty() ? remedy : u"Name the folder that holds bin/java."_s);
    if (const QString found = QStandardPaths::findExecutable(u"java"_s); !found.isEmpty())
        return found;
    return failure(u"There is no java: JAVA_HOME is not set, and PATH has none."_s, remedy);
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
    const ChildResult result = runChild({java, u"-version"_s}, {}, isStopped);
    if (result.status == 0)
        return {};
    return failureIn(java, u"It does not run: “%1”."_s.arg(tailOf(result.output, 1)),
                     u"Name another JDK with --java."_s);
}

Result<void> checkAsyncProfiler()
{
    if (QSysInfo::kernelType() != "linux"_L1)
        return failure(u"asmheat records on Linux only."_s,
                       u"Run JMH with -prof xperfasm or xctraceasm, and open its output."_s);
    if (QFileInfo(asyncProfilerPath()).isFile())
        return {};
    return failureIn(asyncProfilerPath(), u"async-profiler, which asmheat records with, is not there."_s,
                     u"Install asmheat again."_s);
}

QString processorName()
{
    static const QRegularExpression line(uR"(model name\s*: (.*))"_s);
    const QString model = line.match(QString::fromUtf8(contentsOf(u"/proc/cpuinfo"_s))).captured(1);
    return model.isEmpty() ? QSysInfo::currentCpuArchitecture() : model;
}

QString usualBuildIn(const QDir& project)
{
    if (project.exists(u"pom.xml"_s))
        return (project.exists(u"mvnw"_s) ? u"./mvnw"_s : u"mvn"_s) + u" -B -q package"_s;
    if (project.exists(u"build.gradle"_s) || project.exists(u"build.gradle.kts"_s) || project.exists(u"gradlew"_s))
        return (project.exists(u"gradlew"_s) ? u"./gradlew"_s : u"gradle"_s) + u" -q jmhJar"_s;
    return {};
}

Result<QString> linkAsyncProfiler(const QTemporaryDir& scratch)
{
    static const QRegularExpression separator(u"[,;%=\"\n]"_s);
    const QString link = scratch.filePath(u"libasyncProfiler.so"_s);
    if (!scratch.path().contains(separator) && scratch.isValid() && QFile::link(asyncProfilerPath(), link))
        return link;
    return failureIn(QDir::tempPath(), u"It cannot be written to, or its path holds one of , ; % = \""_s,
                     u"Set TMPDIR to another folder."_s);
}

} // namespace asmheat
