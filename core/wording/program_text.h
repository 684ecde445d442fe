#pragma once

#include "core/model/log.h"

namespace asmheat {

/// `exited with status 3`, `was killed by signal 9`, `was stopped`
QString endingText(const Ending& ending);
/// `the thread “main” and the time from 2.00 s to the end`. Empty for the whole recording.
QString sliceText(const Slice& slice, const Samples* samples);

} // namespace asmheat
