#pragma once

#include "core/pages/changes_page.h"
#include "core/rows/comparison_sheet.h"

namespace asmheat {

enum class Colouring : std::uint8_t { None, Terminal };

/// The rows side by side, each with its word and its change in cost.
QString sheetAsText(const ComparisonSheet& sheet, IndexRange rows, Colouring colouring = Colouring::None);

/// What the rows hold on each side.
QString selectionSummary(const ComparisonSheet& sheet, IndexRange rows);

/// The scores, the reasons for their difference, and the tables.
QString changesAsText(const ChangesPage& page);

} // namespace asmheat
