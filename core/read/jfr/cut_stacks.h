#pragma once

#include "core/model/samples.h"

namespace asmheat {

/// Some of HotSpot's intrinsics push a register, as that of `String.compareTo` does. async-profiler then finds the
/// compiled method, but not its caller. Such a sample gets the callers of the code around it, in their proportions.
std::vector<Samples::Sample> withCutStacksMended(const std::vector<Samples::Sample>& samples,
                                                 StackTable<SampledFrame>& stacks);

} // namespace asmheat
