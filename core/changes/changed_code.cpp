#include "core/changes/changes.h"

namespace asmheat {

IndexRange mostChangedPairs(const Comparison& comparison, const Changes& changes)
{
    constexpr int length = 12;
    if (changes.isSameCode || changes.isOnlyNoise() || changes.times.parts.empty())
        return {};
    const Sides<double> whole = changes.times.whole;
    std::vector<double> sums{0};
    for (const int index : indicesOf(comparison.pairs)) {
        const auto [left, right] = comparison.percentsAt(index);
        const bool counts = comparison.pairs[index].change != Change::Unseen && !comparison.pairs[index].movedTo;
        sums.push_back(sums.back() + (counts ? right * whole.right / 100 - left * whole.left / 100 : 0));
    }
    IndexRange best;
    double most = whole.larger() / 50;
    // In all the code of a program, some dozen instructions always differ by that much.
    if (changes.times.isMeasured)
        most = std::max(2 * most, std::abs(changes.times.change()) / 10);
    for (const int first : indicesOf(comparison.pairs)) {
        const IndexRange pairs{first, std::min(first + length, countOf(comparison.pairs))};
        const auto own = std::span(comparison.pairs).subspan(first, pairs.size());
        const bool differs = std::ranges::any_of(own, isDifference, &AlignedPair::change) &&
                             std::ranges::none_of(own.subspan(1), &AlignedPair::startsGroup);
        if (const double size = std::abs(sums[pairs.end] - sums[first]); differs && size > most) {
            most = size;
            best = pairs;
        }
    }
    return best;
}

} // namespace asmheat
