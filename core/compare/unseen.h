#pragma once

#include "core/compare/sequence.h"

namespace asmheat {

/// For each item without a partner: whether its place on the other side lies in code that the log does not print.
/// It was then not removed, only not seen. `unprintedPercent` is how much heat the other side has in such code.
std::vector<bool> findUnseen(const Sequence& items, const std::vector<int>& partners, const Sequence& others,
                             double unprintedPercent);

} // namespace asmheat
