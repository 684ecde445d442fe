#include "core/profile/totals.h"

#include <cmath>

namespace asmheat {

std::optional<double> differingSumOfLines(const Report& report, const Region& region)
{
    // Samples between printed addresses are shown nowhere, and margins carry a neighbour's: a little is normal.
    constexpr double toleratedShare = 0.05;
    if (region.body != RegionBody::Instructions || region.total.empty())
        return std::nullopt;
    const double total = valueOf(region.total);
    const double sum = valueOf(region.heatOfLines());
    const double rounding = report.counts == Counts::Raw ? 0 : report.resolution * countOf(region.instructions) / 2;
    return std::abs(sum - total) > total * toleratedShare + rounding ? std::optional(sum) : std::nullopt;
}

std::optional<double> differingListedTotal(const Report& report, const Region& region)
{
    const int row = region.rank.value_or(0) - 1;
    if (row < 0 || row >= countOf(report.hottestRegions.labels) || region.total.empty())
        return std::nullopt;
    const double listed = report.hottestRegions.heat.at(row, 0).value_or(0);
    return std::abs(listed - valueOf(region.total)) > report.resolution ? std::optional(listed) : std::nullopt;
}

void CodeCounts::add(const Report& report)
{
    for (const Region& region : report.regions) {
        const bool hasInstructions = region.body == RegionBody::Instructions;
        ++regions;
        instructions += hasInstructions ? countOf(region.instructions) : 0;
        totals += hasInstructions && !region.total.empty() ? 1 : 0;
        disagreements += differingSumOfLines(report, region) ? 1 : 0;
    }
}

} // namespace asmheat
