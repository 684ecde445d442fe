#pragma once

#include "core/read/formats.h"

namespace asmheat {

/// A JFR file by itself: one fork, without a score.
Result<std::shared_ptr<Log>> openJfr(Input input);
/// Gives the samples to their fork of a console log, or to the HotSpot log of their JVM. It refuses those of another.
Result<void> addJfr(Log& run, Input input);

} // namespace asmheat
