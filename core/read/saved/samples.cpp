#include "core/read/saved/samples.h"

#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

struct SampleLine
{
    PerfSamples::Sample sample;
    std::string_view event;
    std::string_view library;
};

/// `1290.059791: cpu-clock: 7ff2a4efb189 [unknown] (…)`
std::optional<SampleLine> parseSampleLine(std::string_view line)
{
    std::string_view time = takeWord(line);
    std::string_view event = takeWord(line);
    if (isDigits(event)) // Its period.
        event = takeWord(line);
    std::string_view address = takeWord(line);
    const auto seconds = takeDecimal(time);
    const auto value = takeInteger<Address>(address, 16);
    if (!seconds || time != ":" || !event.ends_with(':') || !value || !address.empty())
        return std::nullopt;
    const std::string_view library = before(line.substr(line.find_last_of("(/") + 1), ")");
    return SampleLine{{seconds->value, *value}, before(event, ":"), library};
}

/// Ascending.
using Addresses = std::vector<Address>;

/// JMH keeps the very first sample, and then those after the seconds that it skips.
std::vector<PerfSamples::Sample> countedBy(const Report& report, const Event& event, const PerfSamples& samples)
{
    const PerfSamples::Sample& first = samples.events.front().samples.front();
    const std::string name = event.name.section(u':', 0, 0).toStdString();
    std::vector<PerfSamples::Sample> counted;
    for (const PerfSamples::OfEvent& own : samples.events) {
        // A processor with two kinds of core has `cpu_core/cycles/` and `cpu_atom/cycles/`.
        if (own.name != name && !own.name.contains('/' + name + '/'))
            continue;
        std::ranges::copy_if(own.samples, std::back_inserter(counted), [&](const PerfSamples::Sample& sample) {
            return &sample == &first || sample.time - first.time >= report.skippedSeconds;
        });
    }
    std::ranges::stable_sort(counted, {}, &PerfSamples::Sample::time);
    counted.resize(std::min<std::size_t>(counted.size(), event.samples.value_or(countOf(counted))));
    return counted;
}

Addresses sortedAddressesOf(const std::vector<PerfSamples::Sample>& samples)
{
    auto addresses = mapped(samples, &PerfSamples::Sample::address);
    std::ranges::sort(addresses);
    return addresses;
}

double unitsPerSample(const Report& report, int event, int samples)
{
    if (report.counts == Counts::Raw)
        return 1;
    return (report.counts == Counts::Percent ? 100 : valueOf(report.hottestRegions.total, event)) /
           std::max(1, samples);
}

HeatTable heatOf(const Region& region, const Report& report, const std::vector<Addresses>& events)
{
    HeatTable heat(countOf(region.instructions), countOf(events));
    for (const int event : indicesOf(events)) {
        const double unit = unitsPerSample(report, event, countOf(events[event]));
        for (const int row : indicesOf(region.instructions)) {
            if (const int count = countOf(std::ranges::equal_range(events[event], region.instructions[row].address)))
                heat.set(row, event, count * unit);
        }
    }
    return heat;
}

/// Whether nearly all values that the log prints come out of the samples again.
bool reproducesCells(const Report& report, const std::vector<HeatTable>& heat)
{
    int cells = 0;
    int misses = 0;
    for (const auto [region, exact] : std::views::zip(report.regions, heat)) {
        for (const int row : indicesOf(region.instructions)) {
            if (const auto printed = region.heat.at(row, 0); printed && !region.instructions[row].heatUncertain) {
                ++cells;
                const double tolerance = report.resolution * 0.51 + *printed * 0.002;
                misses += std::abs(*printed - exact.at(row, 0).value_or(0)) > tolerance ? 1 : 0;
            }
        }
    }
    return misses * 20 <= cells;
}

bool landsOnCode(const Report& report, const std::vector<HeatTable>& heat)
{
    return std::ranges::any_of(indicesOf(heat), [&](int region) {
        return valueOf(heat[region].sum({0, countOf(report.regions[region].instructions)})) > 0;
    });
}

/// Whether each native library gets the heat that `Distribution by Source` gives it, which tells a run without code.
bool reproducesLibraries(const Report& report, const PerfSamples& samples)
{
    const std::vector<PerfSamples::Sample> counted = countedBy(report, report.events.front(), samples);
    const double unit = unitsPerSample(report, 0, countOf(counted));
    std::map<std::string_view, double> surplus;
    for (const PerfSamples::Sample& sample : counted)
        surplus[samples.libraries[sample.library]] += unit;
    // JMH names no source for a sample without a symbol, and may leave out the one at the highest address.
    double unnamed = unit * countOf(counted);
    for (const int row : indicesOf(report.sources.labels)) {
        const std::string_view name = trimmed(report.sources.labels[row]);
        const double heat = name.empty() ? 0 : report.sources.heat.at(row, 0).value_or(0);
        surplus[name] -= heat;
        unnamed -= heat;
    }
    const double tolerance = unit + report.resolution * countOf(report.sources.labels);
    for (const auto& [name, heat] : surplus) {
        if (!name.contains(".so") && name != "[kernel.kallsyms]")
            continue;
        if (heat < -tolerance)
            return false;
        unnamed -= heat;
    }
    return !report.sources.labels.empty() && unnamed >= -tolerance;
}

} // namespace

bool looksLikeSamples(std::string_view text)
{
    constexpr int mostOtherLines = 5;
    for (int lines = 0; lines < mostOtherLines; ++lines) {
        if (parseSampleLine(takeLine(text)))
            return true;
    }
    return false;
}

PerfSamples parseSamples(std::string_view text)
{
    constexpr int mostEvents = 64;
    PerfSamples samples;
    std::map<std::string_view, int> libraries;
    while (!text.empty()) {
        auto line = parseSampleLine(takeLine(text));
        if (!line)
            continue;
        const auto [library, isNew] = libraries.try_emplace(line->library, countOf(libraries));
        if (isNew)
            samples.libraries.emplace_back(line->library);
        line->sample.library = library->second;
        const auto known = std::ranges::find(samples.events, line->event, &PerfSamples::OfEvent::name);
        if (known != samples.events.end())
            known->samples.push_back(line->sample);
        else if (countOf(samples.events) < mostEvents)
            samples.events.push_back({std::string(line->event), {line->sample}});
    }
    return samples;
}

Result<void> applySamples(Report& report, const PerfSamples& samples)
{
    if (report.samples)
        return failure(u"the fork has the samples of a JFR file already"_s);
    if (samples.events.empty())
        return failure(u"it holds no samples"_s);
    Report sampled{.events = report.events,
                   .counts = report.counts,
                   .hottestRegions = report.hottestRegions,
                   .skippedSeconds = report.skippedSeconds};
    const bool hasLegend = report.hasLegend();
    if (!hasLegend) {
        sampled = {};
        for (const PerfSamples::OfEvent& own : samples.events)
            sampled.events.push_back({toText(own.name), countOf(own.samples)});
    }
    std::vector<Addresses> events;
    for (const Event& event : sampled.events) {
        events.push_back(sortedAddressesOf(countedBy(sampled, event, samples)));
        if (hasLegend && countOf(events.back()) < event.samples)
            return failure(u"it has %1 of %2 after the warm-up where the run counted %3, unless it was cut short"_s.arg(
                counted(countOf(events.back()), u"sample"), event.name, grouped(event.samples.value_or(0))));
    }
    const auto heat = mapped(report.regions, [&](const Region& region) { return heatOf(region, sampled, events); });
    const bool printsCode = std::ranges::any_of(
        report.regions, [](const Region& region) { return !region.isRecovered && !region.instructions.empty(); });
    if (hasLegend && !printsCode && !landsOnCode(report, heat)) {
        if (!reproducesLibraries(report, samples))
            return failure(u"its samples do not give the run's Distribution by Source"_s);
    } else if (!landsOnCode(report, heat)) {
        return failure(u"none of its samples falls on the log's code"_s);
    } else if (hasLegend && !reproducesCells(report, heat)) {
        return failure(u"its samples do not give the heat that the run printed at these addresses"_s);
    }

    if (!hasLegend)
        report.warnings.push_back(
            {.line = report.line,
             .text =
                 u"Without the run's console output, the heat is of all samples, start-up and warm-up included."_s});
    report.events = sampled.events;
    report.counts = sampled.counts;
    for (auto [region, exact] : std::views::zip(report.regions, heat)) {
        if (region.rank && !region.hidesHeat && hasLegend)
            continue;
        region.heat = exact;
        region.hidesHeat = false;
    }
    return {};
}

} // namespace asmheat
