#include "core/compare/block_change.h"

#include "core/profile/heat_scale.h"
#include "core/profile/statistics.h"

namespace asmheat {

namespace {

bool startsBlock(const Side& side, std::optional<Position> at)
{
    return at && side.codeAt(*at).graph.startsBlock(at->instruction);
}

bool isOneSided(const AlignedPair& pair)
{
    return pair.change == Change::Added || pair.change == Change::Removed || pair.change == Change::Repeated;
}

bool startsStretch(const Comparison& comparison, int index)
{
    const AlignedPair& pair = comparison.pairs[index];
    const AlignedPair& before = comparison.pairs[index - 1];
    const auto [left, right] = comparison.positionsAt(index);

    if ((pair.isHot && !before.isHot) || pair.movedTo.has_value() != before.movedTo.has_value() ||
        (pair.change == Change::Unseen) != (before.change == Change::Unseen))
        return true;
    return startsBlock(comparison.left, left) || startsBlock(comparison.right, right) ||
           (isOneSided(pair) && isOneSided(before) && pair.change != before.change);
}

/// One side's part of a stretch.
struct Cost
{
    /// What all of the side's samples stand for.
    double whole;
    std::optional<std::int64_t> samples;
    double percent = 0;

    double amount() const { return whole * percent / 100; }
    double variance() const
    {
        return samples > 0 ? whole * whole * varianceOfShare(percent / 100, static_cast<double>(*samples))
                           : std::numeric_limits<double>::infinity();
    }
};

} // namespace

BlockChanges blockChangesOf(const Comparison& comparison)
{
    const HeatScale leftScale(comparison.left.fork);
    const HeatScale rightScale(comparison.right.fork);
    const auto hidesHeat = [](const HeatScale& scale) {
        return std::ranges::any_of(scale.report().regions, &Region::hidesHeat);
    };
    if (!leftScale.percent(1) || !rightScale.percent(1) || hidesHeat(leftScale) || hidesHeat(rightScale))
        return {};
    const Event& leftEvent = leftScale.report().events.front();
    const Event& rightEvent = rightScale.report().events.front();
    const bool hasTime = leftScale.isComparableInTime(rightScale);
    if (!hasTime && leftEvent.name != rightEvent.name)
        return {};

    BlockChanges result{hasTime ? BlockChanges::Measure::Nanoseconds : BlockChanges::Measure::PercentPoints};
    Cost left{hasTime ? leftScale.nanosecondsPerOperation().value_or(0) : 100, leftEvent.samples};
    Cost right{hasTime ? rightScale.nanosecondsPerOperation().value_or(0) : 100, rightEvent.samples};
    const auto& pairs = comparison.pairs;
    for (int first = 0, index = 0; index < countOf(pairs); ++index) {
        // A moved block is counted at its place on the right. Of unseen code, the other side's cost is unknown.
        if (pairs[index].change != Change::Unseen && (pairs[index].right || !pairs[index].movedTo)) {
            const Sides<double> percent = comparison.percentsAt(index);
            left.percent += percent.left;
            right.percent += percent.right;
        }
        if (index + 1 < countOf(pairs) && !startsStretch(comparison, index + 1))
            continue;
        constexpr double zOf99Percent = 2.576;
        const double amount = right.amount() - left.amount();
        // The cost of new code is no loss where it replaces slower code, nor that of old code a gain.
        const bool isOffset = hasTime && (amount > 0) != (right.whole > left.whole) &&
                              std::ranges::any_of(std::span(pairs).subspan(first, index + 1 - first), isOneSided);
        if (left.percent > 0 || right.percent > 0)
            result.changes.push_back({first, amount,
                                      std::abs(amount) > zOf99Percent * std::sqrt(left.variance() + right.variance()),
                                      isOffset});
        left.percent = right.percent = 0;
        first = index + 1;
    }
    return result;
}

} // namespace asmheat
