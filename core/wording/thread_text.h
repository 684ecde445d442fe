#pragma once

#include "core/profile/threads.h"

namespace asmheat {

/// `the thread auditor`, `4 threads pool-1-thread-*` or `the collector's threads`.
QString threadsText(const ThreadGroup& group);
/// `0.04 cores`
QString coresText(double cores);
/// A sentence for setup and teardown, and one for the other threads. Empty where they did next to nothing.
QStringList outsideScoreText(const OutsideScore& outside);

/// Empty unless the profiler lost the callers of many samples.
QString estimatedCallersText(const Samples& samples);

} // namespace asmheat
