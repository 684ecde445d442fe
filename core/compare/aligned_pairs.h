#pragma once

#include "core/compare/comparison.h"
#include "core/compare/pairing.h"

namespace asmheat {

/// Matches one group of compilations, and appends its slots to `comparison`.
void compareGroup(Comparison& comparison, const Group& group);

} // namespace asmheat
