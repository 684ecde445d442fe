#pragma once

#include "widgets/paint/page_pen.h"

namespace asmheat {

/// Draws the sections, but not the title, from the painter's origin down, as wide as what is exposed. A picture has no
/// links.
FactPageLayout paintPage(QPainter& painter, const FactPage& page, const Appearance& appearance, QRectF exposed,
                         Medium medium, const Choices& choices = {});
FactPageLayout measurePage(const FactPage& page, const Appearance& appearance, double width, Medium medium,
                           const Choices& choices = {});

} // namespace asmheat
