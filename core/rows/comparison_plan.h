#pragma once
#include "core/compare/comparison.h"
#include "core/rows/row_table.h"

namespace asmheat {

/// What each row shows on either side, and which pairs it stands for.
struct ComparisonPlan
{
    Sides<TablePlan> tables;
    /// Empty for a heading, and then at the pair that follows it.
    std::vector<IndexRange> pairs;
};

ComparisonPlan planComparison(const Comparison& comparison, const RowOptions& options);

} // namespace asmheat
