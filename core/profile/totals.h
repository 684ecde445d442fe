#pragma once

#include "core/model/report.h"

namespace asmheat {

// Holds a region's total against the log's other figures. Each result is absent where they agree.

/// The sum of its lines, if that is further from its total than rounding and margins allow.
std::optional<double> differingSumOfLines(const Report& report, const Region& region);
/// Its heat in `Hottest Regions`.
std::optional<double> differingListedTotal(const Report& report, const Region& region);

} // namespace asmheat
