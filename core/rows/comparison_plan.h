#pragma once
#include "core/compare/comparison.h"
#include "core/rows/row_table.h"

namespace asmheat {

/// What each row shows on either side, and which slots it stands for.
struct ComparisonPlan
{
    PanePlan left;
    PanePlan right;
    /// Empty for a heading, and then at the slot that follows it.
    std::vector<IndexRange> slots;
};

ComparisonPlan planComparison(const Comparison& comparison, const RowOptions& options);

} // namespace asmheat
