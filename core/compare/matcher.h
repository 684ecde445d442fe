#pragma once

#include "core/compare/align.h"
#include "core/compare/sequence.h"

namespace asmheat {

/// What the items of one sequence are in the other.
struct Matches
{
    /// An item, or `nowhere`.
    std::vector<int> partners;
    /// Its partner lies out of order.
    std::vector<bool> isMoved;
    /// It has no partner, but the other side has a block just like its own.
    std::vector<bool> isRepeated;
};

/// The `pins` are matched whatever they hold. One with an end `nowhere` is left out.
Sides<Matches> match(const Sequence& left, const Sequence& right, std::span<const ItemPair> pins);

} // namespace asmheat
