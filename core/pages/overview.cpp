#include "core/pages/overview.h"

#include "core/compare/side.h"
#include "core/pages/shape_sections.h"
#include "core/profile/heat_scale.h"
#include "core/profile/listing.h"
#include "core/profile/statistics.h"
#include "core/read/jmh/origin.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "core/wording/explanation.h"
#include "core/wording/finding_text.h"
#include "core/wording/names.h"

#include <QFileInfo>

#include <array>
#include <map>

namespace asmheat {

namespace {

constexpr int mostListedRows = 8;

Cell percentCell(std::optional<double> percent)
{
    return percent ? Cell{.text = fixed(*percent, 2) + u'%', .number = percent, .percent = percent} : Cell();
}

QString setupLine(const Benchmark& benchmark)
{
    static constexpr std::array<QStringView, 4> modes{u"throughput", u"average time", u"sampling time", u"single shot"};
    const Setup& setup = benchmark.setup;
    return dotted(
        {runBesideTitle(benchmark), parametersText(benchmark),
         setup.jmhVersion.isEmpty() ? QString() : u"JMH "_s + setup.jmhVersion, setup.vmVersion.section(u',', 0, 0),
         setup.mode ? modes.at(std::to_underlying(*setup.mode)).toString() : QString(),
         setup.threads ? counted(*setup.threads, u"thread") : QString(), counted(countOf(benchmark.forks), u"fork"),
         benchmark.warmupForks > 0 ? counted(benchmark.warmupForks, u"warm-up fork") : QString()});
}

Plot plotOf(const LogPtr& log, int index, const Shapes& shapes)
{
    const auto valuesOf = [](const std::vector<Score>& scores) {
        std::vector<double> values;
        for (const Score& score : scores) {
            if (score.value)
                values.push_back(*score.value);
        }
        return values;
    };
    const Benchmark& benchmark = log->benchmarks[index];
    const Score score = benchmark.score.value_or(Score());
    Plot plot{.mean = score.value, .error = score.error, .resolution = score.resolution};
    for (const int fork : indicesOf(benchmark.forks)) {
        Plot::Series series{forkTitle(benchmark, fork),
                            shapes.ofFork[fork],
                            valuesOf(benchmark.forks[fork].warmups),
                            valuesOf(benchmark.forks[fork].iterations),
                            {Place{log, index, fork}.resolved()}};
        if (!series.warmups.empty() || !series.iterations.empty())
            plot.series.push_back(std::move(series));
    }
    return plot;
}

SplitBar sourcesOf(const ForkRef& fork)
{
    const SummaryTable& table = fork.profile().sources;
    const HeatScale scale(fork);
    SplitBar bar;
    double rest = 0;
    for (const int row : indicesOf(table.labels)) {
        const double percent = scale.percent(table.heat.at(row, 0).value_or(0)).value_or(0);
        if (percent >= 0.5 && row < 6)
            bar.parts.push_back({table.labels[row].empty() ? u"unnamed"_s : toText(table.labels[row]), percent});
        else
            rest += percent;
    }
    if (rest > 0)
        bar.parts.push_back({u"other"_s, rest});
    return bar;
}

std::optional<Link> linkToMethod(const ForkRef& fork, const Origin& origin)
{
    const auto& regions = fork.profile().regions;
    const auto found = std::ranges::find(regions, origin, &Region::origin);
    if (found == regions.end())
        return std::nullopt;
    return Link{{fork.log, fork.benchmarkIndex, fork.forkIndex, static_cast<int>(found - regions.begin())}};
}

Link linkToRegion(const ForkRef& fork, int row)
{
    const auto& regions = fork.profile().regions;
    Place place = Place::of(fork);
    if (const auto printed = std::ranges::find(regions, row + 1, &Region::rank); printed != regions.end())
        place.region = static_cast<int>(printed - regions.begin());
    else
        place.listedRegion = row;
    return {place};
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

std::vector<Origin> originsOfRegions(const Profile& profile)
{
    return profile.regions | std::views::transform(&Region::origin) | std::ranges::to<std::vector>();
}

FactTable hottestTable(const ForkRef& fork, const SummaryTable& table, bool isOfRegions)
{
    const HeatScale scale(fork);
    FactTable result{{{eventName(fork.profile(), 0), true}, {isOfRegions ? u"Region"_s : u"Method"_s}, {u"Source"_s}}};
    std::vector<Origin> origins;
    for (const int row : indicesOf(table.labels) | std::views::take(mostListedRows))
        origins.push_back(originOfRow(fork.profile(), table, row));
    for (const int row : indicesOf(origins)) {
        const Origin& origin = origins[row];
        const auto link = isOfRegions ? linkToRegion(fork, row) : linkToMethod(fork, origin);
        result.rows.push_back({percentCell(scale.percent(table.heat.at(row, 0).value_or(0))),
                               {.text = regionTitle(origin), .link = link, .isMuted = link && link->place.listedRegion},
                               {.text = sourceAmong(origin, origins), .isMuted = true}});
    }
    return result;
}

/// For listings that come without a report.
FactTable listedMethodTable(const ForkRef& fork)
{
    const HeatScale scale(fork);
    FactTable table{{{eventName(fork.profile(), 0), true}, {u"Method"_s}, {u"Source"_s}}};
    const std::vector<Origin> origins = originsOfRegions(fork.profile());
    for (const std::vector<int>& group : hotCompilations(fork.profile()) | std::views::take(mostListedRows)) {
        const Region& region = fork.profile().regions[group.front()];
        table.rows.push_back({percentCell(scale.percent(valueOf(region.heatOfLines()))),
                              {.text = regionTitle(region.origin),
                               .link = Link{{fork.log, fork.benchmarkIndex, fork.forkIndex, group.front()}}},
                              {.text = sourceAmong(region.origin, origins), .isMuted = true}});
    }
    return table;
}

FactTable loopTable(const ForkRef& fork)
{
    const HeatScale scale(fork);
    FactTable table{{{eventName(fork.profile(), 0), true}, {u"Loop"_s}, {u"Layout"_s}}};
    const std::vector<ListingPtr> listings = listingsOf(fork);
    std::map<QString, int> compilationsOfMethod;
    for (const ListingPtr& listing : listings)
        ++compilationsOfMethod[listing->compilation().origin.method];
    const std::vector<Origin> origins = originsOfRegions(fork.profile());
    for (const ListingPtr& listing : listings) {
        const MachineCode& code = listing->code();
        const Origin& origin = code.compilation.origin;
        const std::vector<double> ownHeat = code.ownHeatOfLoops();
        for (const int index : indicesOf(ownHeat)) {
            if (scale.percent(ownHeat[index]) < hotLoopPercent)
                continue;
            const Loop& loop = code.forest.loops[index];
            Place place = Place::of(fork);
            place.region = code.regionOf(code.headOf(loop), fork.profile());
            place.loop = index;
            const QString source = compilationsOfMethod[origin.method] > 1 ? sourceAmong(origin, origins) : QString();
            table.rows.push_back(
                {percentCell(scale.percent(valueOf(code.heatOf(loop)))),
                 {.text = dotted({u"%1 in %2"_s.arg(listing->loopName(loop), regionTitle(origin)), source}),
                  .link = Link{place}},
                 {.text = loopLayoutText(factsOf(code, loop)), .isMuted = true}});
        }
    }
    std::ranges::stable_sort(table.rows, std::greater(), [](const auto& row) { return row.front().number; });
    table.rows.resize(std::min(countOf(table.rows), mostListedRows));
    return table;
}

void addProfile(FactPage& page, const ForkRef& fork)
{
    const Profile& profile = fork.profile();
    const QString suffix =
        fork.benchmark().forks.size() > 1 ? u", "_s + forkTitle(fork.benchmark(), fork.forkIndex).toLower() : QString();
    const auto addTable = [&](const QString& title, FactTable table) {
        if (!table.rows.empty())
            page.sections.push_back({title + suffix, std::move(table)});
    };
    if (const auto missing = whyNoCode(fork))
        page.sections.push_back({.content = Paragraph{explain(missing).text(), Paragraph::Tone::Callout}});
    if (SplitBar bar = sourcesOf(fork); !bar.parts.empty())
        page.sections.push_back(
            {u"Where the %1 went%2"_s.arg(
                 eventName(profile, 0) + (eventName(profile, 0).endsWith(u's') ? QString() : u" samples"_s), suffix),
             std::move(bar)});
    addTable(u"Hottest loops"_s, loopTable(fork));
    addTable(u"Hottest regions"_s, hottestTable(fork, profile.hottestRegions, true));
    addTable(u"Hottest methods"_s, hottestTable(fork, profile.hottestMethods, false));
    if (profile.hottestRegions.labels.empty())
        addTable(u"Listed code"_s, listedMethodTable(fork));
}

void addWarningsAndSetup(FactPage& page, const LogPtr& log, int index)
{
    const Benchmark& benchmark = log->benchmarks[index];
    QStringList warnings;
    for (const int fork : indicesOf(benchmark.forks)) {
        const ForkRef ref{log, index, fork};
        for (const Message& warning : ref.profile().warnings)
            warnings << warning.text;
    }
    warnings.removeDuplicates();
    if (!warnings.isEmpty())
        page.sections.push_back(
            {u"Warnings"_s, Paragraph{warnings.mid(0, mostListedRows).join(u'\n'), Paragraph::Tone::Callout}});

    const Setup& setup = benchmark.setup;
    QStringList lines{setup.vmVersion, setup.vmInvoker, setup.vmOptions,
                      setup.blackholeMode.isEmpty() ? QString() : u"Blackhole mode: "_s + setup.blackholeMode};
    lines.removeAll(QString());
    if (!lines.isEmpty())
        page.sections.push_back({u"JVM and flags"_s, Paragraph{lines.join(u'\n')}});
}

Cell hottestRegionCell(const Place& resolved)
{
    const auto fork = resolved.forkRef();
    if (fork && !fork->profile().hottestRegions.labels.empty())
        return {.text = regionTitle(originOfRow(fork->profile(), fork->profile().hottestRegions, 0)),
                .link = linkToRegion(*fork, 0)};
    if (fork && resolved.region)
        return {.text = regionTitle(fork->profile().regions[*resolved.region].origin), .link = Link{resolved}};
    return {};
}

void dropEmptyColumns(FactTable& table)
{
    for (const int column : indicesOf(table.columns) | std::views::drop(1) | std::views::reverse) {
        if (std::ranges::any_of(table.rows, [column](const auto& row) { return !row[column].text.isEmpty(); }))
            continue;
        table.columns.erase(table.columns.begin() + column);
        for (auto& row : table.rows)
            row.erase(row.begin() + column);
    }
}

} // namespace

FactPage overviewOf(const LogPtr& log, int index, std::optional<int> fork)
{
    const Benchmark& benchmark = log->benchmarks[index];
    FactPage page{benchmark.name.isEmpty() ? benchmarkTitle(benchmark) : benchmark.name, setupLine(benchmark)};
    auto& sections = page.sections;
    if (benchmark.score) {
        const QString direction = isHigherBetter(benchmark) ? u"higher is better"_s : u"lower is better"_s;
        sections.push_back(
            {.content = Figure{scoreText(benchmark),
                               dotted({direction, benchmark.score->error ? u"JMH's 99.9% interval"_s : QString()})}});
    }
    for (const Finding& finding : findingsOf(log, index)) {
        // In the order of `FindingText::Weight`.
        constexpr std::array tones{Paragraph::Tone::Plain, Paragraph::Tone::Muted, Paragraph::Tone::Callout};
        const auto [text, weight] = describeFinding(benchmark, finding);
        sections.push_back({.content = Paragraph{text, tones.at(std::to_underlying(weight))}});
    }
    const Shapes& shapes = shapesOf(log, index);
    if (Plot plot = plotOf(log, index, shapes); !plot.series.empty())
        sections.push_back({u"Iterations by fork, in %1"_s.arg(benchmark.unit), std::move(plot)});
    std::ranges::move(shapeTables(log, index, shapes), std::back_inserter(sections));
    if (const auto shown = fork ? fork : typicalFork(benchmark))
        addProfile(page, {log, index, *shown});
    else if (const auto missing = whyNoCode(benchmark))
        sections.push_back({.content = Paragraph{explain(missing).text(), Paragraph::Tone::Callout}});
    addWarningsAndSetup(page, log, index);
    return page;
}

FactTable benchmarkTable(const LogPtr& log, const Progress& progress)
{
    FactTable table{{{u"Benchmark"_s},
                     {u"Run"_s},
                     {u"Parameters"_s},
                     {u"Mode"_s},
                     {u"Score"_s, true},
                     {u"Error"_s, true},
                     {u"Unit"_s},
                     {u"Forks"_s, true},
                     {u"Shapes"_s, true},
                     {u"Hottest region"_s}}};
    for (int index = 0; index < countOf(log->benchmarks) && progress(1.0 * index / countOf(log->benchmarks)); ++index) {
        const Benchmark& benchmark = log->benchmarks[index];
        const Score score = benchmark.score.value_or(Score());
        const int shapes = benchmark.forks.size() > 1 ? countOf(shapesOf(log, index).all) : 0;
        const Place hottest = Place{log, index}.resolved();

        table.rows.push_back({{.text = benchmarkTitle(benchmark), .link = Link{{log, index}}},
                              {runBesideTitle(benchmark), benchmark.run.number},
                              {parametersText(benchmark)},
                              {modeText(benchmark)},
                              {score.value ? scoreNumber(*score.value) : toText(score.text), score.value},
                              {score.error ? u"± "_s + scoreNumber(*score.error) : QString(), score.error},
                              {benchmark.unit},
                              {QString::number(benchmark.forks.size()), countOf(benchmark.forks)},
                              {shapes > 0 ? QString::number(shapes) : QString(), shapes},
                              hottestRegionCell(hottest)});
    }
    dropEmptyColumns(table);
    return table;
}

} // namespace asmheat
