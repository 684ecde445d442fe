#pragma once

#include "core/compare/shapes.h"
#include "core/pages/fact_page.h"
#include "core/support/progress.h"

namespace asmheat {

/// One benchmark: its score, iterations and shapes, and the profile of one fork, by default the typical one.
FactPage overviewOf(const LogPtr& log, int index, std::optional<int> fork = std::nullopt);

/// One row per benchmark.
FactTable benchmarkTable(const LogPtr& log, const Progress& progress = ignoreProgress);

} // namespace asmheat
