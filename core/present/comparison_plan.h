#pragma once

#include "core/present/comparison_sheet.h"

namespace asmheat {

/// Three lists of one length: what each row shows on either side, and which slots it stands for.
struct ComparisonPlan
{
    std::vector<RowRef> left;
    std::vector<RowRef> right;
    /// Empty for a heading, and then at the slot that follows it.
    std::vector<IndexRange> slots;
};

ComparisonPlan planComparison(const Comparison& comparison, const ComparisonOptions& options);

} // namespace asmheat
