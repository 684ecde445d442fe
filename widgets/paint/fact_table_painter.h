#pragma once

#include "widgets/paint/page_pen.h"

namespace asmheat {

void paintTable(PagePen& pen, const FactTable& table);

} // namespace asmheat
