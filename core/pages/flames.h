#pragma once

#include "core/pages/fact_page.h"
#include "core/profile/profile.h"

namespace asmheat {

Flames flamesOf(const Profile& profile);
FactTable tableOf(const Flames& flames);

/// The part of a flame graph that fits on a page: one box at full width, the one that calls it, and a few levels below.
struct FlameExcerpt
{
    /// Without a box, it begins where the user's code does, or where the stacks part.
    FlameExcerpt(const Flames& whole, std::optional<int> box);

    Flames flames;
    /// For each of its boxes, the box of the whole that a click on it goes to: -1 for all roots, and absent for a leaf.
    std::vector<std::optional<int>> targets;
};

} // namespace asmheat
