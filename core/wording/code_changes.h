#pragma once

#include "core/compare/comparison.h"

namespace asmheat {

/// A sentence or two on how the hot code differs, the largest differences first.
QString describeCodeChanges(const Comparison& comparison);

/// The size, alignment and step of the two hottest loops. Empty unless they are each other's counterpart.
QString describeHottestLoops(const Comparison& comparison);

/// The mnemonics that one side's hot code uses far more than the other's.
QString describeMnemonics(const Comparison& comparison);

} // namespace asmheat
