#include "core/model/place.h"

#include <algorithm>

namespace asmheat {

namespace {

bool hasCode(const Region& region)
{
    return !region.instructions.empty();
}

enum class Content : std::uint8_t { Nothing, Report, Code, HotCode, Stacks };

Content contentOf(const Fork& fork)
{
    if (!fork.report)
        return Content::Nothing;
    if (fork.hasStacks())
        return Content::Stacks;
    if (std::ranges::none_of(fork.report->regions, hasCode))
        return Content::Report;
    return fork.report->events.empty() || fork.failed ? Content::Code : Content::HotCode;
}

/// Only JMH's own regions are in the order of their heat.
int hottestRegionOf(const Report& report)
{
    const int first = indexWhere(report.regions, hasCode).value_or(0);
    if (report.regions[first].rank || report.events.empty())
        return first;
    return std::ranges::max(indicesOf(report.regions) | std::views::drop(first), {},
                            [&report](int index) { return valueOf(report.regions[index].heatOfLines()); });
}

Content bestContentOf(const Benchmark& benchmark)
{
    return std::ranges::fold_left(benchmark.forks | std::views::transform(contentOf), Content::Nothing,
                                  std::ranges::max);
}

} // namespace

std::optional<ForkRef> Place::forkRef() const
{
    return benchmark && fork ? std::optional(ForkRef{log, *benchmark, *fork}) : std::nullopt;
}

Place Place::resolved() const
{
    if (!log)
        return {};
    Place place = *this;
    const auto& benchmarks = log->benchmarks;
    const int index =
        benchmark ? *benchmark
                  : static_cast<int>(std::ranges::max_element(benchmarks, {}, bestContentOf) - benchmarks.begin());
    place.benchmark = index;
    if (!fork)
        place.fork = typicalFork(benchmarks[index]);
    const auto ref = place.forkRef();
    if (!ref || region)
        return place;
    const Report& report = ref->report();
    if (const auto recovered = valueAt(report.recoveredRows, listedRegion.value_or(-1)))
        return {.log = log,
                .benchmark = index,
                .fork = place.fork,
                .region = recovered->region,
                .address = address.value_or(recovered->hottest)};
    if (!listedRegion && !report.regions.empty())
        place.region = hottestRegionOf(report);
    return place;
}

std::optional<int> typicalFork(const Benchmark& benchmark)
{
    const auto& forks = benchmark.forks;
    const Content best = bestContentOf(benchmark);
    auto candidates = indicesWhere(forks, [&](int index) { return contentOf(forks[index]) == best; });
    if (candidates.empty())
        return std::nullopt;
    std::ranges::stable_sort(candidates, {}, [&forks](int index) { return forks[index].score; });
    if (!forks[candidates.back()].score)
        return candidates.front();
    // Of an even number, the two in the middle are equally near the median.
    return std::min(candidates[(candidates.size() - 1) / 2], candidates[candidates.size() / 2]);
}

bool isSameBenchmark(const Benchmark& one, const Benchmark& other)
{
    return one.name == other.name && one.setup.mode == other.setup.mode && one.parameters == other.parameters &&
           one.run.number == other.run.number;
}

} // namespace asmheat
