#pragma once

#include "core/model/slice.h"
#include "core/read/jfr/events.h"

namespace asmheat {

/// Of the stacks whose callers the profiler lost. Kept as they are, a file's figures are those that other tools give
/// it.
enum class CutStacks : std::uint8_t { Kept, Mended };

/// Puts the events of all clocks on one scale, and says of each sample whether JMH timed it.
Samples weighed(JfrEvents events, const Slice& slice = {}, CutStacks cut = CutStacks::Kept);

/// The method that JMH calls in this stack: the benchmark's, or one for setup or teardown. Empty for none.
Method calledByJmhIn(const StackTable<SampledFrame>& stacks, StackId stack);

} // namespace asmheat
