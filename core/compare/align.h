#pragma once

#include "core/compare/sequence.h"

namespace asmheat {

using ItemPair = Sides<int>;

/// The best pairing, in order, of some items of two sequences. Its time is linear in their number.
std::vector<ItemPair> alignInOrder(const Sequence& left, std::span<const int> leftItems, const Sequence& right,
                                   std::span<const int> rightItems);

/// The heaviest subset of `pairs`, which ascend on the left, that ascends on the right too.
std::vector<ItemPair> heaviestChain(std::span<const ItemPair> pairs, const Sequence& left, const Sequence& right);

} // namespace asmheat
