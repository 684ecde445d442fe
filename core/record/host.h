#pragma once

#include "core/record/child_process.h"
#include "core/support/error.h"

namespace asmheat {

// What a recording needs of the machine. Nothing here changes it.

/// The program, for a JDK's folder or its `java`. Without one it is that of `JAVA_HOME`, or else of `PATH`.
Result<QString> findJava(const QString& jdk, const QString& folder);
/// The folders of the JDKs that are installed in the usual places.
QStringList installedJdks();
/// Whether it runs, and can print its code.
Result<void> checkJava(const QString& java, const StopCheck& isStopped);
/// Whether perf is there, and may count.
Result<void> checkPerf(const StopCheck& isStopped);
/// Cycles and instructions where a trial shows that JMH can read them, and else `cpu-clock`.
QString bestEvents(const QString& scratchFolder, const StopCheck& isStopped);
QString processorName();

} // namespace asmheat
