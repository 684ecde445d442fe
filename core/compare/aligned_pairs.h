#pragma once

#include "core/compare/comparison.h"
#include "core/compare/pairing.h"

namespace asmheat {

/// Matches one group of compilations, and appends its pairs to `comparison`.
void compareGroup(Comparison& comparison, const Group& group, const std::vector<Pin>& pins);

} // namespace asmheat
