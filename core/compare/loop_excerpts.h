#pragma once

#include "core/compare/comparison.h"

namespace asmheat {

/// The aligned pairs that show one side's loop, and the other side's loop that faces it or else is its hottest. They
/// are two stretches where the loops lie apart.
std::vector<IndexRange> excerptsOfLoop(const Comparison& comparison, LeftOrRight which, Side::LoopRef loop);

} // namespace asmheat
