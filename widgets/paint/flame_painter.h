#pragma once

#include "core/pages/flames.h"
#include "widgets/paint/appearance.h"

#include <QRectF>

class QPainter;

namespace asmheat {

double heightOfFlames(const Flames& flames, const Appearance& appearance);
QRectF areaOfFlame(const Flames::Box& box, const Appearance& appearance, double width);
void paintFlames(QPainter& painter, const Flames& flames, const Appearance& appearance, double width,
                 std::optional<int> chosenBox = std::nullopt);

} // namespace asmheat
