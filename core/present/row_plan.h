#pragma once

#include "core/present/listing.h"

#include <set>

namespace asmheat {

enum class FoldReason : std::uint8_t { Cold, Identical, Unseen };

/// Says what a row shows, at a fraction of the row's cost.
struct RowRef
{
    RowKind kind = RowKind::Instruction;
    /// Which of a pane's listings.
    int listing = 0;
    /// The instruction that the row shows or stands next to, or all that a fold hides.
    IndexRange instructions;
    /// Which comment line, remark, loop or `FoldReason`.
    int detail = 0;
};

struct ListingOptions
{
    bool foldsColdCode = true;
    bool showsAllComments = false;
    /// Instructions whose fold the user has opened.
    std::set<int> unfolded;
};

/// The stretches of blocks that hold next to none of the compilation's heat, apart from those in a small hot loop.
std::vector<IndexRange> coldStretches(const Code& code);

std::vector<RowRef> planRows(const Listing& listing, const ListingOptions& options);

/// The instructions that "next hot instruction" visits, hottest first.
std::vector<int> hotInstructions(const Compilation& compilation);

} // namespace asmheat
