#pragma once

#include "widgets/paint/page_pen.h"

namespace asmheat {

// The painters of a page's larger sections, each in a file of its own.

void paintSection(PagePen& pen, const FactTable& table);
void paintSection(PagePen& pen, const Chart& chart);
void paintSection(PagePen& pen, const Plot& plot);
void paintSection(PagePen& pen, const Timeline& timeline);

/// Of two rows, the first is the earlier side, and is hollow.
void paintForkDots(QPainter& painter, const ForkDots& dots, const CodeTheme& theme, QRectF area);

/// A dot for each iteration, hollow for the warm-up, around a line at their mean.
void paintIterations(QPainter& painter, const Figure& figure, const CodeTheme& theme, QRectF area);

} // namespace asmheat
