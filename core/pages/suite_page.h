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

/// A sentence, a chart and a table.
FactPage suitePageOf(const Suite& suite, const RowReasons& reasons);

} // namespace asmheat
