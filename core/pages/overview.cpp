#include "core/pages/overview.h"

#include "core/findings/caution.h"
#include "core/findings/finding.h"
#include "core/pages/cells.h"
#include "core/pages/overview_sections.h"
#include "core/profile/statistics.h"
#include "core/support/text.h"
#include "core/wording/explanation.h"
#include "core/wording/fork_fact_text.h"
#include "core/wording/names.h"

#include <array>

namespace asmheat {

namespace {

constexpr int mostWarnings = 8;

QString setupLine(const Benchmark& benchmark)
{
    static constexpr std::array<QStringView, 4> modes{u"throughput", u"average time", u"sampling time", u"single shot"};
    const Setup& setup = benchmark.setup;
    return dotted({runBesideTitle(benchmark), parametersText(benchmark),
                   setup.jmhVersion.isEmpty() ? QString() : u"JMH "_s + setup.jmhVersion,
                   setup.vmVersion.section(u',', 0, 0),
                   setup.mode ? modes.at(std::to_underlying(*setup.mode)).toString() : QString(),
                   setup.threads ? counted(*setup.threads, u"thread") : QString(),
                   setup.jmhVersion.isEmpty() && !benchmark.forks.empty() && benchmark.forks.front().hasStacks()
                       ? QString()
                       : counted(countOf(benchmark.forks), u"fork"),
                   benchmark.warmupForks > 0 ? counted(benchmark.warmupForks, u"warm-up fork") : QString()});
}

QString samplesText(const Explained& explained)
{
    const Report& report = explained.profile().scale.report();
    return u"%1 by %2"_s.arg(counted(report.events.front().samples.value_or(0), u"sample"),
                             explained.fork.report().samples->recorder);
}

/// For each iteration, over the forks that have it.
std::vector<double> meansOf(const Benchmark& benchmark, std::vector<Score> Fork::* scores)
{
    std::vector<std::pair<double, int>> sums;
    for (const Fork& fork : benchmark.forks) {
        sums.resize(std::max(sums.size(), (fork.*scores).size()));
        for (auto [sum, score] : std::views::zip(sums, fork.*scores))
            sum = {sum.first + score.value.value_or(0), sum.second + 1};
    }
    return mapped(sums, [](const auto& sum) { return sum.first / sum.second; });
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
                            {Place{log, index, fork, shapes.hottestRegionOfFork[fork]}}};
        if (!series.warmups.empty() || !series.iterations.empty())
            plot.series.push_back(std::move(series));
    }
    return plot;
}

void addWarningsAndSetup(FactPage& page, const LogPtr& log, int index)
{
    const Benchmark& benchmark = log->benchmarks[index];
    addParagraph(page.sections, shapesOf(log, index).warnings.mid(0, mostWarnings), Paragraph::Tone::Callout,
                 u"Warnings"_s);

    const Setup& setup = benchmark.setup;
    QStringList lines{benchmark.program ? benchmark.program->jvm.command : QString(), setup.vmVersion, setup.vmInvoker,
                      setup.vmOptions,
                      setup.blackholeMode.isEmpty() ? QString() : u"Blackhole mode: "_s + setup.blackholeMode};
    lines.removeAll(QString());
    if (!lines.isEmpty())
        page.sections.push_back({u"JVM and flags"_s, SectionGroup{{{.content = Paragraph{lines.join(u'\n')}}}}});
}

FactTable secondaryTable(const Benchmark& benchmark)
{
    FactTable table{{{u"Result"_s}, {u"Score"_s, true}, {u"Error"_s, true}, {u"Unit"_s}}};
    for (const auto& [name, score, unit] : benchmark.secondaryResults)
        table.rows.push_back({{name},
                              {score.value ? scoreNumber(*score.value) : toText(score.text)},
                              {score.error ? u"± "_s + scoreNumber(*score.error) : QString()},
                              {unit}});
    dropEmptyColumns(table);
    return table;
}

/// Where a caution says that the forks differ, their plot goes right below it, and nothing else need warn of that.
void raisePlot(std::vector<Section>& page, std::vector<Section>& ofForks)
{
    const auto caution = std::ranges::find_if(page, [](const Section& section) {
        const auto* paragraph = std::get_if<Paragraph>(&section.content);
        return paragraph && paragraph->action && paragraph->action->link && paragraph->action->link->against;
    });
    const auto plot = std::ranges::find_if(
        ofForks, [](const Section& section) { return std::holds_alternative<Plot>(section.content); });
    if (caution == page.end() || plot == ofForks.end())
        return;
    page.insert(caution + 1, std::move(*plot));
    ofForks.erase(plot);
    for (Section& section : ofForks) {
        if (auto* paragraph = std::get_if<Paragraph>(&section.content);
            paragraph && paragraph->tone == Paragraph::Tone::Callout)
            paragraph->tone = Paragraph::Tone::Plain;
    }
}

SectionGroup forksAndIterations(const LogPtr& log, int index)
{
    const Benchmark& benchmark = log->benchmarks[index];
    SectionGroup group;
    const Shapes& shapes = shapesOf(log, index);
    for (const auto& [text, weight] : describeForks(benchmark, {benchmark, shapes})) {
        // In the order of `ForkFactText::Weight`.
        constexpr std::array tones{Paragraph::Tone::Plain, Paragraph::Tone::Muted, Paragraph::Tone::Callout};
        group.sections.push_back({.content = Paragraph{text, tones.at(std::to_underlying(weight))}});
        group.isOpen = group.isOpen || weight == ForkFactText::Weight::Warning;
    }
    if (Plot plot = plotOf(log, index, shapes); !plot.series.empty())
        group.sections.push_back({u"Iterations by fork, in %1"_s.arg(benchmark.unit), std::move(plot)});
    appendTo(group.sections, shapeTables(log, index, shapes));
    return group;
}

} // namespace

FactPage explanationOf(const LogPtr& log, int index, std::optional<int> fork)
{
    const Benchmark& benchmark = log->benchmarks[index];
    const auto shown = fork ? fork : typicalFork(benchmark);
    const auto explained = shown.transform([&](int each) { return Explained({log, index, each}, !fork); });
    const bool isMeasured = explained && explained->outside;
    FactPage page{benchmark.name.isEmpty() ? benchmarkTitle(benchmark) : benchmark.name,
                  dotted({setupLine(benchmark), isMeasured ? samplesText(*explained) : QString()})};
    auto& sections = page.sections;
    if (!scoreText(benchmark).isEmpty()) {
        const QString direction = isHigherBetter(benchmark) ? u"higher is better"_s : u"lower is better"_s;
        Figure figure{
            scoreText(benchmark),
            dotted({direction, benchmark.score && benchmark.score->error ? u"JMH's 99.9% interval"_s : QString(),
                    benchmark.score ? QString() : u"the mean of the forks in the log"_s})};
        if (isMeasured)
            std::tie(figure.warmups, figure.iterations) =
                std::pair(meansOf(benchmark, &Fork::warmups), meansOf(benchmark, &Fork::iterations));
        sections.push_back({.content = figure});
    }
    if (explained && log->slice)
        appendTo(sections, programSections(explained->fork));
    if (const auto missing = explained ? whyNoCode(explained->fork) : whyNoCode(benchmark); missing && !isMeasured)
        sections.push_back({.content = Paragraph{explain(missing).text(), Paragraph::Tone::Callout}});
    if (explained)
        appendTo(sections, explainingSections(*explained));
    if (log->foldedJvms > 0) {
        const QString text = u"The recording also has %1 of the build tool."_s.arg(counted(log->foldedJvms, u"JVM"));
        const Cell action{u"Show every JVM"_s, Link{.place = {log}, .slice = Slice{.hasBuildTools = true}}};
        sections.push_back({.content = Paragraph{.text = text, .tone = Paragraph::Tone::Muted, .action = action}});
    }
    if (!benchmark.secondaryResults.empty())
        sections.push_back({u"Secondary results"_s, secondaryTable(benchmark)});
    return page;
}

FactPage overviewOf(const LogPtr& log, int index, std::optional<int> fork)
{
    // This reads every fork, and leaves what the explanation needs of each.
    SectionGroup forks = forksAndIterations(log, index);
    FactPage page = explanationOf(log, index, fork);
    const auto shown = fork ? fork : typicalFork(log->benchmarks[index]);
    const bool isMeasured = shown && ForkRef(log, index, *shown).report().samples;
    auto printed = shown && !isMeasured ? printedTablesOf({log, index, *shown}) : std::vector<Section>();
    if (!forks.sections.empty()) {
        forks.isOpen = forks.isOpen || (printed.empty() && !isMeasured);
        raisePlot(page.sections, forks.sections);
        page.sections.push_back({u"Forks and iterations"_s, std::move(forks)});
    }
    if (!printed.empty())
        page.sections.push_back({u"As JMH printed it"_s, SectionGroup{std::move(printed)}});
    addWarningsAndSetup(page, log, index);
    return page;
}

bool opensOnOverview(const LogPtr& log)
{
    const Place hottest = Place{log}.resolved();
    const int benchmark = hottest.benchmark.value_or(0);
    const auto fork = hottest.forkRef();
    return (fork && (fork->report().samples || (!fork->fork().report && fork->benchmark().score) ||
                     cautionsOf(*fork).size() + findingsOf(*fork).size() > 0)) ||
           (log->benchmarks[benchmark].forks.size() > 1 && shapesOf(log, benchmark).all.size() > 1) || log->recipe;
}

bool opensOnSuite(const Log& log)
{
    return std::ranges::count_if(log.benchmarks, [](const Benchmark& each) { return estimateOf(each).has_value(); }) >
           1;
}

} // namespace asmheat
