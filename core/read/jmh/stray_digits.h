#pragma once

#include "core/model/log.h"

namespace asmheat {

/// JMH prints an iteration's score right after whatever the benchmark has printed, which may end in a digit. Its result
/// shows that. This takes such digits off, or drops the iterations, and says which it did.
std::optional<Message> mendStrayDigits(Benchmark& benchmark, int iterationsOfFork);

} // namespace asmheat
