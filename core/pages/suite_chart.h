#pragma once

#include "core/compare/suite.h"
#include "core/pages/fact_page.h"

namespace asmheat {

// Each is absent where there are too few scores to draw.

/// A line for each method along the family's axis, or else bars.
std::optional<Chart> chartOf(const Suite& suite, const Suite::Family& family);
/// The time of the first few of these rows in each run, against that in the first.
std::optional<Chart> chartOfRuns(const Suite& suite, std::span<const int> rows, const QStringList& runNames);

} // namespace asmheat
