#pragma once

#include "core/model/region.h"

#include <span>

namespace asmheat {

/// In a log with squeezed blanks, a line with one value for two events has lost that value's column. Moves each such
/// value of `rows` to the event that brings the lines nearest to the region's totals, and returns the rows whose
/// value could as well belong to the other.
std::vector<int> placeLoneValues(Region& region, std::span<const int> rows, double resolution);

} // namespace asmheat
