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
    const Bundle* bundle = nullptr;
};

/// Draws the arrows that cross `rows`, the first of which is at y = 0.
void paintArrows(QPainter& painter, const Pane& pane, const PaneLayout& layout, const Look& look, IndexRange rows,
                 const LitArrows& lit);

void paintStub(QPainter& painter, Stub stub, const PaneLayout& layout, const Look& look, double top);

} // namespace asmheat
