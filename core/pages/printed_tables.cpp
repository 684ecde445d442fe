#include "core/model/compilation.h"
#include "core/pages/cells.h"
#include "core/pages/overview_sections.h"
#include "core/profile/heat_scale.h"
#include "core/profile/method_shares.h"
#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

constexpr int mostListedRows = 8;

FactTable sourcesOf(const ForkRef& fork)
{
    const SummaryTable& table = fork.report().sources;
    const HeatScale scale(fork);
    FactTable result{{{u"Share"_s, true}, {u"Source"_s}}};
    double rest = 0;
    for (const int row : indicesOf(table.labels)) {
        const double percent = scale.percent(table.heat.at(row, 0).value_or(0)).value_or(0);
        if (percent >= 0.5 && row < 6)
            result.rows.push_back(
                {percentCell(percent), {table.labels[row].empty() ? u"unnamed"_s : toText(table.labels[row])}});
        else
            rest += percent;
    }
    if (rest > 0)
        result.rows.push_back({percentCell(rest), {u"other"_s}});
    return result;
}

/// To a row of `Hottest Regions`.
Link linkToRegion(const ForkRef& fork, int row)
{
    const auto region = indexOf(fork.report().regions, row + 1, &Region::rank);
    return {{fork.log, fork.benchmarkIndex, fork.forkIndex, region, region ? std::nullopt : std::optional(row)}};
}

std::optional<Link> linkToMethod(const ForkRef& fork, const Origin& origin)
{
    return indexOf(fork.report().regions, origin, &Region::origin).transform([&fork](int region) {
        return Link{{fork.log, fork.benchmarkIndex, fork.forkIndex, region}};
    });
}

/// Where the method has several compilations among `all`, with what tells them apart.
QString sourceAmong(const Origin& origin, const std::vector<Origin>& all)
{
    const bool hasSibling = std::ranges::any_of(
        all, [&origin](const Origin& other) { return other.method == origin.method && other != origin; });
    if (hasSibling && origin.compileId)
        return dotted({origin.source, u"compile id %1"_s.arg(*origin.compileId)});
    return dotted({origin.source, hasSibling && origin.version ? u"version %1"_s.arg(*origin.version) : QString()});
}

FactTable hottestTable(const ForkRef& fork, const SummaryTable& table, bool isOfRegions)
{
    const HeatScale scale(fork);
    FactTable result{{{eventName(fork.report(), 0), true}, {isOfRegions ? u"Region"_s : u"Method"_s}, {u"Source"_s}}};
    const auto origins = mapped(indicesOf(table.labels) | std::views::take(mostListedRows),
                                [&](int row) { return originOfRow(fork.report(), table, row); });
    for (const int row : indicesOf(origins)) {
        const Origin& origin = origins[row];
        const auto link = isOfRegions ? linkToRegion(fork, row) : linkToMethod(fork, origin);
        result.rows.push_back({percentCell(scale.percent(table.heat.at(row, 0).value_or(0))),
                               {.text = regionTitle(origin), .link = link, .isMuted = link && link->place.listedRegion},
                               mutedCell(sourceAmong(origin, origins))});
    }
    return result;
}

/// For listings that come without a report.
FactTable listedMethodTable(const ForkRef& fork)
{
    const HeatScale scale(fork);
    FactTable table{{{eventName(fork.report(), 0), true}, {u"Method"_s}, {u"Source"_s}}};
    const std::vector<Origin> origins = mapped(fork.report().regions, &Region::origin);
    for (const std::vector<int>& group : hotCompilations(fork.report()) | std::views::take(mostListedRows)) {
        const Region& region = fork.report().regions[group.front()];
        table.rows.push_back({percentCell(scale.percent(mergeRegions(fork.report(), group).wholeHeat())),
                              {.text = regionTitle(region.origin),
                               .link = Link{{fork.log, fork.benchmarkIndex, fork.forkIndex, group.front()}}},
                              mutedCell(sourceAmong(region.origin, origins))});
    }
    return table;
}

} // namespace

std::vector<Section> printedTablesOf(const ForkRef& fork)
{
    const Report& report = fork.report();
    std::vector<Section> sections;
    const auto addTable = [&sections](const QString& title, FactTable table) {
        if (!table.rows.empty())
            sections.push_back({title, std::move(table)});
    };
    const QString event = eventName(report, 0);
    addTable(u"Where the %1 went"_s.arg(event.endsWith(u's') ? event : event + u" samples"_s), sourcesOf(fork));
    addTable(u"Hottest regions"_s, hottestTable(fork, report.hottestRegions, true));
    addTable(u"Hottest methods"_s, hottestTable(fork, report.hottestMethods, false));
    if (report.hottestRegions.labels.empty())
        addTable(u"Listed code"_s, listedMethodTable(fork));
    return sections;
}

} // namespace asmheat
