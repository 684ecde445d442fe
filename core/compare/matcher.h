#pragma once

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
};

Matching match(const Sequence& left, const Sequence& right);

} // namespace asmheat
