#pragma once

#include "core/rows/row_table.h"
#include "widgets/paint/column_layout.h"

class QPainter;

namespace asmheat {

/// The arrows to draw in the accent colour.
struct LitArrows
{
    /// Those that begin or end on these rows.
    std::vector<int> rows;
    const ArrowBundle* bundle = nullptr;
};

/// Draws the arrows that cross `rows`, the first of which is at y = 0.
void paintArrows(QPainter& painter, const RowTable& table, const ColumnLayout& layout, const Appearance& appearance,
                 IndexRange rows, const LitArrows& lit);

void paintShortArrow(QPainter& painter, ShortArrow shortArrow, const ColumnLayout& layout, const Appearance& appearance,
                     double top);

} // namespace asmheat
