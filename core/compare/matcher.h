#pragma once

#include "core/compare/align.h"
#include "core/compare/sequence.h"

namespace asmheat {

/// Which item of one sequence is which of the other.
struct Matching
{
    /// The partner of each item, or `nowhere`.
    std::vector<int> ofLeft;
    std::vector<int> ofRight;
    /// Per left item: its partner lies out of order.
    std::vector<bool> isMoved;
    /// Per item without a partner: the other side has a block just like its own.
    std::vector<bool> isLeftRepeated;
    std::vector<bool> isRightRepeated;
};

/// The `pins` are matched whatever they hold. One with an end `nowhere` is left out.
Matching match(const Sequence& left, const Sequence& right, std::span<const ItemPair> pins);

} // namespace asmheat
