#pragma once

#include "core/model/report.h"

namespace asmheat {

/// How much code some reports hold, and how often its heat adds up.
struct CodeCounts
{
    int regions = 0;
    std::int64_t instructions = 0;
    int totals = 0;
    int disagreements = 0;

    void add(const Report& report);
};

// Holds a region's total against the log's other figures. Each result is absent where they agree.

/// The sum of its lines, if that is further from its total than rounding and margins allow.
std::optional<double> differingSumOfLines(const Report& report, const Region& region);
/// Its heat in `Hottest Regions`.
std::optional<double> differingListedTotal(const Report& report, const Region& region);

} // namespace asmheat
