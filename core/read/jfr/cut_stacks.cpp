#include "core/read/jfr/cut_stacks.h"

#include "core/read/jfr/heat.h"

namespace asmheat {
namespace {

using Sample = Samples::Sample;

/// Heaviest first.
std::vector<std::pair<int, double>> callersNear(Address address, std::span<const std::pair<const Sample*, int>> whole)
{
    constexpr Address nearBytes = 1024;
    constexpr std::size_t mostCallers = 8;
    std::map<int, double> weights;
    for (const auto& [sample, caller] : whole) {
        if (distanceBetween(address, sample->address.value_or(0)) <= nearBytes)
            weights[caller] += sample->weight;
    }
    std::vector<std::pair<int, double>> callers(weights.begin(), weights.end());
    std::ranges::stable_sort(callers, std::greater(), [](const auto& each) { return each.second; });
    callers.resize(std::min(callers.size(), mostCallers));
    return callers;
}

/// The frames from `physical` inwards, on top of another stack.
int grafted(StackTable<SampledFrame>& stacks, int stack, int physical, int caller)
{
    const int outer =
        stack == physical ? caller : grafted(stacks, stacks.outer(stack).value_or(physical), physical, caller);
    return stacks.extended(outer, SampledFrame(stacks.innermost(stack)));
}

} // namespace

std::vector<Sample> withCutStacksMended(const std::vector<Sample>& samples, StackTable<SampledFrame>& stacks)
{
    std::map<std::pair<int, Method>, std::vector<std::pair<const Sample*, int>>> wholeByCode;
    std::vector<std::pair<const Sample*, int>> cut;
    std::vector<Sample> mended;
    for (const Sample& sample : samples) {
        const int physical = physicalFrameOf(stacks, sample.stack).value_or(-1);
        const bool isInJava = sample.address && physical >= 0 && isCompiled(stacks.innermost(physical).tier);
        if (isInJava &&
            !stacks.find(stacks.outer(physical), [](const SampledFrame& frame) { return frame.method.isJava(); })) {
            cut.emplace_back(&sample, physical);
            continue;
        }
        mended.push_back(sample);
        if (isInJava)
            wholeByCode[{sample.thread, stacks.innermost(physical).method}].emplace_back(
                &sample, stacks.outer(physical).value_or(0));
    }
    for (const auto& [sample, physical] : cut) {
        const auto callers =
            callersNear(sample->address.value_or(0), wholeByCode[{sample->thread, stacks.innermost(physical).method}]);
        const double whole = sumOf(callers | std::views::values);
        if (callers.empty())
            mended.push_back(*sample);
        for (const auto& [caller, weight] : callers) {
            Sample& part = mended.emplace_back(*sample);
            part.stack = grafted(stacks, sample->stack.value_or(physical), physical, caller);
            part.weight *= weight / whole;
            part.count = caller == callers.front().first ? part.count : 0;
            part.isCallerEstimated = callers.size() > 1;
        }
    }
    return mended;
}

} // namespace asmheat
