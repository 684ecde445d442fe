#pragma once

#include "core/pages/fact_page.h"
#include "core/profile/java_names.h"
#include "core/profile/profiled_code.h"

namespace asmheat {

/// Empty for no share.
Cell percentCell(std::optional<double> percent);
/// Leaves out the columns, other than the first, in which no row has any text.
void dropEmptyColumns(FactTable& table);
/// To the first of these instructions, marking those in the same compilation.
Link linkToSpots(const ForkRef& fork, const Spot& first, std::span<const Spot> all);
/// To a row of `Hottest Regions`.
Link linkToRegion(const ForkRef& fork, int row);

/// To a node of the call tree, marking its own instructions, or those of what is inlined into it too.
std::optional<Link> linkToNode(const ForkRef& fork, int index, bool withCallees);

/// As much of a line of the user's source as a table has room for.
QString excerptOf(const ForkRef& fork, const JavaLine& line);

} // namespace asmheat
