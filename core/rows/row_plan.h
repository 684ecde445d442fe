#pragma once

#include "core/rows/annotations.h"
#include "core/rows/columns.h"
#include "core/rows/row.h"
#include "core/wording/heat_format.h"

#include <set>

namespace asmheat {

enum class FoldReason : std::uint8_t { Cold, Identical, Unseen };

/// Says what a row shows, at a fraction of the row's cost.
struct RowRef
{
    RowKind kind = RowKind::Instruction;
    /// Which of a table's listings.
    int listing = 0;
    /// The instruction that the row shows or stands next to, or all that a fold hides.
    IndexRange instructions;
    /// Which comment line, remark, line of a note, loop or `FoldReason`.
    int detail = 0;
    /// For a fold whose rows are listed after it, their number.
    int listedRows = 0;
};

/// How rows are chosen and shown, in a listing or a comparison.
struct RowOptions
{
    Unit unit = Unit::Percent;
    /// Cold code in a listing, and identical code in a comparison.
    bool folds = true;
    bool showsAllComments = false;
    bool ignoresRegisters = true;
    /// Instructions, or pairs, whose fold the user has opened.
    std::set<int> unfolded;
    /// The instructions, or pairs, of an excerpt.
    std::optional<IndexRange> only;
    /// For a medium that opens folds by itself, each fold is followed by the rows that it hides.
    bool listsFoldedRows = false;
    /// The columns give up their alignment and their long titles, to keep the Java in view.
    bool isNarrow = false;
    HiddenColumns hiddenColumns;
    NotesByLog notes;

    bool keepsFolded(IndexRange fold) const;
};

std::vector<RowRef> planRows(const Listing& listing, const Annotations& annotations, const RowOptions& options);

/// The instructions that "next hot instruction" visits, hottest first.
std::vector<int> hotInstructions(const Compilation& compilation);

} // namespace asmheat
