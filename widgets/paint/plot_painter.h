#pragma once

#include "widgets/paint/fact_page_painter.h"

namespace asmheat {

/// Returns one link per fork.
std::vector<PlacedLink> paintPlot(QPainter& painter, const Plot& plot, const Appearance& appearance, QRectF area);

} // namespace asmheat
