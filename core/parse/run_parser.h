#pragma once

#include "core/model/log.h"
#include "core/support/progress.h"

namespace asmheat {

/// Fills the benchmarks and messages of `log` from its text. It never fails: what it does not know, it passes over.
void parseRuns(Log& log, const Progress& progress);

} // namespace asmheat
