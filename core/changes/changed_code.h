#pragma once

#include "core/changes/changes.h"

namespace asmheat {

/// The few aligned pairs in a row whose time changed most. Empty where the hot code is the same, or shows no change.
IndexRange mostChangedPairs(const Comparison& comparison, const Changes& changes);

} // namespace asmheat
