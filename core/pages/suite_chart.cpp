#include "core/pages/suite_page.h"
#include "core/profile/statistics.h"
#include "core/support/text.h"
#include "core/wording/names.h"
#include "core/wording/suite_text.h"

namespace asmheat {
namespace {

/// More cannot be told apart by their colours.
constexpr int mostSeries = 8;
constexpr int mostBars = 16;

/// The axis is logarithmic where its middle value is nearer the geometric mean of its ends than their average.
std::vector<double> positionsOf(const QStringList& ticks)
{
    auto values = mapped(ticks, [](const QString& tick) { return tick.toDouble(); });
    const double middle = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    if (values.front() > 0 && std::abs(middle - std::sqrt(values.front() * values.back())) <
                                  std::abs(middle - (values.front() + values.back()) / 2))
        std::ranges::transform(values, values.begin(), [](double value) { return std::log(value); });
    const auto [low, high] = std::ranges::minmax(values);
    std::ranges::transform(values, values.begin(),
                           [&](double value) { return high > low ? (value - low) / (high - low) : 0.5; });
    return values;
}

QString parametersAmong(const Benchmark& benchmark, const QStringList& names)
{
    return dotted(mapped(names, [&benchmark](const QString& name) -> QString {
        const QString value = valueOfParameter(benchmark, name);
        return value.isEmpty() ? value : name + u'=' + value;
    }));
}

/// At the last tick, in the unit of `first`. False where it would be one series too many.
bool addValue(Chart& chart, const Benchmark& benchmark, const Benchmark& first, int most)
{
    auto series = std::ranges::find(chart.series, methodTitle(benchmark), &Chart::Series::label);
    if (series == chart.series.end() && countOf(chart.series) == most)
        return false;
    if (series == chart.series.end())
        series = chart.series.insert(series, {methodTitle(benchmark)});
    series->values.resize(chart.ticks.size());
    series->values.back() = estimateOf(benchmark).and_then(
        [&](const Estimate& each) { return scoreInUnitOf(first, benchmark, each.mean); });
    return true;
}

std::optional<Chart> ifWorthDrawing(Chart chart)
{
    for (Chart::Series& series : chart.series)
        series.values.resize(chart.ticks.size());
    std::erase_if(chart.series, [](const Chart::Series& series) {
        return std::ranges::none_of(series.values, &std::optional<double>::has_value);
    });
    const auto count =
        std::ranges::count_if(chart.series | std::views::transform(&Chart::Series::values) | std::views::join,
                              &std::optional<double>::has_value);
    return count > 1 ? std::optional(std::move(chart)) : std::nullopt;
}

} // namespace

std::optional<Chart> chartOf(const Suite& suite, const Suite::Family& family)
{
    const Benchmark& first = suite.rows[family.groups.front().begin].benchmark();
    const QStringList others = family.varying.first(family.varying.size() - (family.hasAxis ? 1 : 0));
    const QString fixedValues = parametersAmong(suite.rows[family.groups.back().begin].benchmark(), others);
    Chart chart{.unit = first.unit};
    int bars = 0;
    for (const IndexRange group : family.groups) {
        const Benchmark& fastest = suite.rows[group.begin].benchmark();
        const QString tick =
            family.hasAxis ? valueOfParameter(fastest, family.varying.back()) : parametersAmong(fastest, others);
        // A line is drawn for one value of the other parameters.
        if (family.hasAxis ? tick.isEmpty() || parametersAmong(fastest, others) != fixedValues
                           : bars > 0 && bars + group.size() > mostBars)
            continue;
        chart.ticks << tick;
        for (const int row : group.indices())
            bars += addValue(chart, suite.rows[row].benchmark(), first, family.hasAxis ? mostSeries : mostBars) ? 1 : 0;
    }
    if (family.hasAxis && chart.ticks.size() > 1) {
        chart.axisTitle = family.varying.back() + (fixedValues.isEmpty() ? QString() : u", with "_s + fixedValues);
        chart.positions = positionsOf(chart.ticks);
    }
    return ifWorthDrawing(std::move(chart));
}

std::optional<Chart> chartOfRuns(const Suite& suite, std::span<const int> rows, const QStringList& runNames)
{
    const bool hasLines = suite.runs.size() > 2;
    Chart chart{
        .unit = u"× the time of "_s + runNames.front(), .ticks = hasLines ? runNames : QStringList(1), .reference = 1};
    for (const int run : hasLines ? indicesOf(suite.runs) : std::views::iota(0, 0))
        chart.positions.push_back(run / (countOf(suite.runs) - 1.0));
    for (const int index : rows.first(std::min<std::size_t>(rows.size(), mostSeries))) {
        const Suite::Row& row = suite.rows[index];
        Chart::Series& series =
            chart.series.emplace_back(dotted({methodTitle(row.benchmark()), parametersText(row.benchmark())}));
        for (const int run : IndexRange{hasLines ? 0 : 1, countOf(row.places)}.indices()) {
            const std::optional<Place>& place = row.places[run];
            const auto ratio = place && row.places.front()
                                   ? timeRatioOf(Suite::benchmarkAt(*row.places.front()), Suite::benchmarkAt(*place))
                                   : std::nullopt;
            series.values.push_back(ratio.transform([](const TimeRatio& each) { return each.value; }));
        }
    }
    return ifWorthDrawing(std::move(chart));
}

} // namespace asmheat
