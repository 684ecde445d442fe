#pragma once

#include "core/pages/fact_page.h"
#include "widgets/paint/code_theme.h"

#include <QPainter>

namespace asmheat {

/// A dot for each iteration, hollow for the warm-up, around a line at their mean.
void paintIterations(QPainter& painter, const Figure& figure, const CodeTheme& theme, QRectF area);

} // namespace asmheat
