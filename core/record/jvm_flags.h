#pragma once

#include "core/record/child_process.h"
#include "core/support/error.h"

namespace asmheat {

/// A JVM as it runs with certain flags.
struct Jvm
{
    /// It asks the JVM, which takes some tens of milliseconds. Only `flagsThatChooseJit` matter.
    static Jvm of(const QString& java, const QStringList& flags);

    QString java;
    /// Zero if it does not run.
    int release = 0;
    /// As JMH words it: `JDK 17.0.15, OpenJDK 64-Bit Server VM, 17.0.15+6`
    QString description;
    /// HotSpot gives C1's directives to Graal too.
    bool hasC2AsTopTier = true;
};

QStringList flagsThatChooseJit(const QStringList& flags);
bool isClassPathOption(const QString& word);

/// How a JVM is made to log what it compiles, and to print the code of its top tier, into a file.
struct CodeLogging
{
    /// It writes a file of directives into `scratch`. The JVM's own log file and directives stay in force.
    static Result<CodeLogging> of(const Jvm& jvm, const QStringList& ownFlags, const QString& workingFolder,
                                  const QString& scratch);

    /// They go before the JVM's own, which may undo them.
    QStringList leadingFlags;
    /// They go after them.
    QStringList flags;
    /// Absolute. HotSpot puts `pid123` in place of `%p`.
    QString logFile;
};

/// The newest file that fits the name, in which HotSpot has filled in the process and the time.
QString writtenLogFile(const QString& path);

/// The variable whose flags every JVM takes.
inline constexpr QLatin1StringView toolOptions{"JAVA_TOOL_OPTIONS"};

/// Processor time every millisecond, and wall-clock time at an interval that is no multiple of that. It leaves the
/// system properties and all else that is never shown out of the file.
inline constexpr QLatin1StringView samplingOptions{"interval=1000000,wall=10300000,features=vtable+pcaddr,jfropts=30"};

} // namespace asmheat
