#pragma once

#include "core/record/child_process.h"
#include "core/support/error.h"

#include <QDir>
#include <QTemporaryDir>

namespace asmheat {

// What a recording needs of the machine. Nothing here changes it.

/// The program, for a JDK's folder or its `java`. Without one it is that of `JAVA_HOME`, or else of `PATH`.
Result<QString> findJava(const QString& jdk, const QString& folder);
/// The folders of the JDKs that are installed in the usual places.
QStringList installedJdks();
/// Whether it runs.
Result<void> checkJava(const QString& java, const StopCheck& isStopped);
/// Whether the library that comes with asmheat is there.
Result<void> checkAsyncProfiler();
/// A link to it in a folder whose path the options of JMH and of async-profiler can hold.
Result<QString> linkAsyncProfiler(const QTemporaryDir& scratch);

QString processorName();

/// The command that builds the benchmarks of a Maven or Gradle project. Empty for any other folder.
QString usualBuildIn(const QDir& project);

} // namespace asmheat
