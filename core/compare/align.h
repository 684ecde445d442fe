#pragma once

#include "core/compare/sequence.h"

namespace asmheat {

struct Pair
{
    int left;
    int right;
};

/// The best pairing, in order, of some items of two sequences. Its time is linear in their number.
std::vector<Pair> alignInOrder(const Sequence& left, std::span<const int> leftItems, const Sequence& right,
                               std::span<const int> rightItems);

/// The heaviest subset of `pairs`, which ascend on the left, that ascends on the right too.
std::vector<Pair> heaviestChain(std::span<const Pair> pairs, const Sequence& left, const Sequence& right);

} // namespace asmheat
