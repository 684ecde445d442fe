#pragma once

#include "core/pages/fact_page.h"
#include "widgets/paint/appearance.h"

#include <QPainter>

namespace asmheat {

double heightOfChart(const Chart& chart, const Appearance& appearance);
void paintChart(QPainter& painter, const Chart& chart, const Appearance& appearance, QRectF area);

/// Of two rows, the first is the earlier side, and is hollow.
void paintForkDots(QPainter& painter, const ForkDots& dots, const CodeTheme& theme, QRectF area);

} // namespace asmheat
