#pragma once

#include "widgets/paint/page_pen.h"

namespace asmheat {

void paintTimeline(PagePen& pen, const Timeline& timeline);

} // namespace asmheat
