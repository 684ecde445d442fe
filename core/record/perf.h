#pragma once

#include "core/model/samples.h"
#include "core/record/child_process.h"
#include "core/support/error.h"

namespace asmheat {

// perf samples further events in the same fork as async-profiler, for further columns of heat.

/// Those that were asked for or, for none, cycles and instructions where a trial shows that perf can sample them.
/// Empty where perf is not needed.
Result<QString> eventsForPerf(const QString& asked, const StopCheck& isStopped);

/// The words before a command that make perf sample it into `data`.
QStringList perfRecording(const QString& events, const QString& data);

/// What it sampled on the benchmark's threads, while async-profiler took these samples.
std::vector<Samples::Counter> countersIn(const QString& data, const Samples& samples);

} // namespace asmheat
