// A subset-sum problem over units of the last printed digit: choose the lone values that go to the first event.
// One sweep finds the sums that each prefix of the values can reach, and a second, backwards, the sums from which an
// acceptable total can still be reached. A value is certain when only one of its two choices joins the two.

#include "core/read/jmh/lone_values.h"

#include <boost/dynamic_bitset.hpp>

#include <numeric>

namespace asmheat {

namespace {

using Sums = boost::dynamic_bitset<>;

/// Bounds the search, in bits of memory and so in time.
constexpr double largestSearch = 1 << 27;

/// What one event still lacks of its total once the lone values are taken out.
struct Shortfall
{
    double units;
    /// Every printed value, and the total, may be off by half a unit.
    double rounding;
};

Shortfall shortfallOf(const Region& region, int event, int loneValues, double resolution)
{
    double sum = 0;
    int values = loneValues + 1;
    for (const int row : indicesOf(region.instructions)) {
        if (const auto value = region.heat.at(row, event)) {
            sum += *value;
            ++values;
        }
    }
    const bool isExact = resolution == 1;
    return {std::round((valueOf(region.total, event) - sum) / resolution), isExact ? 0 : values / 2.0};
}

std::vector<Sums> reachableSums(std::span<const std::size_t> units, std::size_t all)
{
    std::vector<Sums> reachable{Sums(all + 1, 1)};
    for (const std::size_t value : units)
        reachable.push_back(reachable.back() | (reachable.back() << value));
    return reachable;
}

struct Candidates
{
    std::size_t best = 0;
    Sums withinRounding;
};

Candidates candidatesAmong(const Sums& reachable, Shortfall first, Shortfall second)
{
    Candidates candidates{.withinRounding = Sums(reachable.size())};
    double leastError = std::numeric_limits<double>::infinity();
    for (auto sum = reachable.find_first(); sum != Sums::npos; sum = reachable.find_next(sum)) {
        const double firstError = static_cast<double>(sum) - first.units;
        const double secondError = static_cast<double>(reachable.size() - 1 - sum) - second.units;
        const double error = firstError * firstError + secondError * secondError;
        if (error <= leastError) {
            leastError = error;
            candidates.best = sum;
        }
        candidates.withinRounding[sum] =
            std::abs(firstError) <= first.rounding && std::abs(secondError) <= second.rounding;
    }
    return candidates;
}

} // namespace

std::vector<int> placeLoneValues(Region& region, std::span<const int> rows, double resolution)
{
    const auto values = mapped(rows, [&region](int row) { return region.heat.at(row, 0).value_or(0); });
    const double searchSize = (std::reduce(values.begin(), values.end()) / resolution + 1) * (countOf(rows) + 1);
    if (rows.empty() || region.heat.events() != 2 || region.total.empty() || searchSize > largestSearch)
        return {rows.begin(), rows.end()};

    std::vector<std::size_t> units;
    for (const int index : indicesOf(rows)) {
        units.push_back(std::lround(values[index] / resolution));
        region.heat.set(rows[index], 0, std::nullopt);
    }
    const std::vector<Sums> reachable = reachableSums(units, std::reduce(units.begin(), units.end()));
    auto [remaining, acceptable] = candidatesAmong(reachable.back(), shortfallOf(region, 0, countOf(rows), resolution),
                                                   shortfallOf(region, 1, countOf(rows), resolution));

    std::vector<int> uncertain;
    for (const int index : indicesOf(rows) | std::views::reverse) {
        const Sums& earlier = reachable[index];
        const std::size_t value = units[index];
        const bool isFirst = remaining >= value && earlier[remaining - value];
        remaining -= isFirst ? value : 0;
        region.heat.set(rows[index], isFirst ? 0 : 1, values[index]);

        const Sums acceptableIfFirst = acceptable >> value;
        const bool canBeFirst = earlier.intersects(acceptableIfFirst);
        const bool canBeSecond = earlier.intersects(acceptable);
        if (canBeFirst != isFirst || canBeSecond == isFirst)
            uncertain.push_back(rows[index]);
        acceptable |= acceptableIfFirst;
    }
    return uncertain;
}

} // namespace asmheat
