#pragma once

#include "core/pages/fact_page.h"
#include "widgets/paint/appearance.h"
#include "widgets/paint/code_theme.h"
#include "widgets/paint/fact_page_painter.h"
#include "widgets/paint/page_pen.h"

#include <QPainter>

namespace asmheat {

// The painters of a page's larger sections, each in a file of its own.

void paintTable(PagePen& pen, const FactTable& table);

double heightOfChart(const Chart& chart, const Appearance& appearance);
void paintChart(QPainter& painter, const Chart& chart, const Appearance& appearance, QRectF area);

/// Of two rows, the first is the earlier side, and is hollow.
void paintForkDots(QPainter& painter, const ForkDots& dots, const CodeTheme& theme, QRectF area);

/// Returns one link per fork.
std::vector<PlacedLink> paintPlot(QPainter& painter, const Plot& plot, const Appearance& appearance, QRectF area);

void paintTimeline(PagePen& pen, const Timeline& timeline);

/// A dot for each iteration, hollow for the warm-up, around a line at their mean.
void paintIterations(QPainter& painter, const Figure& figure, const CodeTheme& theme, QRectF area);

} // namespace asmheat
