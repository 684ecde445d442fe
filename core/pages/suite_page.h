#pragma once

#include "core/compare/suite.h"
#include "core/pages/fact_page.h"
#include "core/support/progress.h"

namespace asmheat {

/// Why each row differs from what it is set against, by the row's index. Empty where no reason is known.
using RowReasons = std::map<int, QString>;

/// It reads the code of both sides, which can take a second.
QString reasonOfRow(const Suite::Row& row);
RowReasons reasonsOfRows(const Suite& suite, const Progress& progress = ignoreProgress);

// Each chart is absent where there are too few scores to draw.

/// A line for each method along the family's axis, or else bars.
std::optional<Chart> chartOf(const Suite& suite, const Suite::Family& family);
/// The time of the first few of these rows in each run, against that in the first.
std::optional<Chart> chartOfRuns(const Suite& suite, std::span<const int> rows, const QStringList& runNames);

/// A sentence, a chart and a table.
FactPage suitePageOf(const Suite& suite, const RowReasons& reasons);

} // namespace asmheat
