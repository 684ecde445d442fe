#include "core/read/jfr/heat.h"

#include "core/support/text.h"

namespace asmheat {

SampleLocator::SampleLocator(const Report& report)
    : m_report(report)
{
    for (const int index : indicesOf(report.regions)) {
        const Region& region = report.regions[index];
        if (region.instructions.empty())
            continue;
        const Address last = region.instructions.back().address;
        m_regions[{std::nullopt, last}] = index;
        m_regions[{region.origin.compileId, last}] = index;
    }
}

std::optional<SampleLocator::Row> SampleLocator::rowOf(const Samples::Sample& sample) const
{
    const StackTable<SampledFrame>& stacks = m_report.samples->stacks;
    const StackId physical = physicalFrameOf(stacks, sample.stack);
    if (!sample.address || !physical)
        return std::nullopt;
    const auto found = m_regions.lower_bound({sample.compileId, *sample.address});
    if (found == m_regions.end() || found->first.first != sample.compileId)
        return std::nullopt;
    const Region& region = m_report.regions[found->second];
    const SampledFrame& frame = stacks.innermost(*physical);
    // The JVM reuses the memory of dead methods, but never that of stubs.
    if (region.origin.method.isJava() ? region.origin.method != frame.method : frame.tier != Tier::Stub)
        return std::nullopt;
    const Instruction* instruction =
        std::ranges::lower_bound(region.instructions, *sample.address, {}, &Instruction::address);
    if (instruction->address != sample.address)
        return std::nullopt;
    return Row{found->second, static_cast<int>(instruction - region.instructions.begin())};
}

StackId physicalFrameOf(const StackTable<SampledFrame>& stacks, StackId stack)
{
    return stacks.find(stack, std::not_fn(&SampledFrame::isInlined));
}

void layHeat(Report& report, const SampleChoice& chosen, const SampleChoice& others,
             std::span<const Samples::Counter> counters)
{
    const Samples& samples = *report.samples;
    const SampleLocator locator(report);
    const auto isOtherOnCode = [&](const Samples::Sample& sample) { return others(sample) && locator.rowOf(sample); };
    report.counts = Counts::Raw;
    report.resolution = 1;
    report.events = {{samples.event, 0, 0}};
    if (others && std::ranges::any_of(samples.all, isOtherOnCode))
        report.events.push_back({u"other threads"_s, 0, 0});
    const int withStacks = countOf(report.events);
    for (Region& region : report.regions)
        region.heat = HeatTable(countOf(region.instructions), withStacks + countOf(counters));
    for (const auto& [name, samplesAt] : counters) {
        for (Region& region : report.regions) {
            for (const int row : indicesOf(region.instructions)) {
                if (const auto found = samplesAt.find(region.instructions[row].address); found != samplesAt.end())
                    region.heat.set(row, countOf(report.events), static_cast<double>(found->second));
            }
        }
        report.events.push_back(
            {name, std::ranges::fold_left(samplesAt | std::views::values, std::int64_t{0}, std::plus())});
    }
    for (const int index : std::views::iota(0, withStacks)) {
        Event& event = report.events[index];
        for (const Samples::Sample& sample :
             samples.all | std::views::filter(std::cref(index == 0 ? chosen : others))) {
            *event.samples += sample.count;
            *event.weight += sample.weight;
            if (const auto row = locator.rowOf(sample)) {
                HeatTable& heat = report.regions[row->region].heat;
                heat.set(row->instruction, index, heat.at(row->instruction, index).value_or(0) + sample.weight);
            }
        }
    }
}

void settleSampledCode(Report& report)
{
    // A few samples of JMH's own threads are worth no column.
    constexpr double fewestCores = 0.01;
    const Samples& samples = *report.samples;
    const auto isOfOtherThread = [&samples](const Samples::Sample& sample) {
        const Samples::Thread& thread = samples.threads[sample.thread];
        return sample.part == Samples::Part::OtherThread && thread.role == Samples::Role::Java &&
               thread.cores >= fewestCores;
    };
    layHeat(report, isTimed, isOfOtherThread, samples.counters);

    // A caller may have no samples of its own. Its latest compilation is the one most likely to have run.
    QHash<Method, std::optional<int>> latestOfCaller;
    std::vector<bool> isSeen(samples.stacks.size());
    for (const Samples::Sample& sample : samples.all) {
        for (StackId at = isTimed(sample) || isOfOtherThread(sample) ? sample.stack : std::nullopt; at && !isSeen[*at];
             at = samples.stacks.outer(*at)) {
            isSeen[*at] = true;
            if (const SampledFrame& frame = samples.stacks.innermost(*at); isCompiled(frame.tier))
                latestOfCaller[frame.method];
        }
    }
    for (const Region& region : report.regions) {
        if (const auto caller = latestOfCaller.find(region.origin.method); caller != latestOfCaller.end())
            *caller = std::max(*caller, region.origin.compileId);
    }
    std::erase_if(report.regions, [&](const Region& region) {
        const bool isCaller =
            region.origin.compileId && latestOfCaller.value(region.origin.method) == region.origin.compileId;
        return !isCaller && std::ranges::none_of(region.heatOfLines(), &std::optional<double>::has_value);
    });
    std::ranges::stable_sort(report.regions, std::greater(), [](const Region& region) { return region.heatOfLines(); });
}

} // namespace asmheat
