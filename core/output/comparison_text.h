#pragma once

#include "core/rows/comparison_sheet.h"
#include "core/wording/verdict_text.h"

namespace asmheat {

enum class Colouring : std::uint8_t { None, Terminal };

/// The rows side by side, each with its word and its change in cost.
QString sheetAsText(const ComparisonSheet& sheet, IndexRange rows, Colouring colouring = Colouring::None);

/// What the rows hold on each side.
QString selectionSummary(const ComparisonSheet& sheet, IndexRange rows);

/// Every line of the verdict, and how much of each side is printed.
QStringList verdictLines(const Comparison& comparison, const VerdictText& verdict);

} // namespace asmheat
