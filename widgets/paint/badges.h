#pragma once

#include "widgets/paint/code_theme.h"

class QPainter;

namespace asmheat {

/// Told apart by the colour-blind too, and always shown with a letter or label.
QColor seriesColor(int index);

/// A coloured disc with the shape's letter, centred in `area`.
void paintShapeBadge(QPainter& painter, int shape, QRectF area, QFont font);

/// A bar of that length behind the percentage.
void paintShareBar(QPainter& painter, double percent, QRectF area, QFont font, const CodeTheme& theme);
double shareBarWidth(QFont font);

void paintChevron(QPainter& painter, QPointF centre, bool isOpen, const QColor& color);

} // namespace asmheat
