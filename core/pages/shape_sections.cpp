#include "core/pages/shape_sections.h"

#include "core/compare/side.h"
#include "core/profile/statistics.h"
#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

constexpr double notablePercent = 2;

QString forkNumbers(const Benchmark& benchmark, const std::vector<int>& forks)
{
    QStringList numbers;
    for (const int fork : forks)
        numbers << QString::number(numberOfFork(benchmark, fork));
    return numbers.join(u", ");
}

struct Spread
{
    int best;
    int worst;
    double percent;
    bool exceedsError;
};

std::optional<Spread> spreadOf(const Benchmark& benchmark, const Shape& shape)
{
    const auto scored = shape.forks | std::views::filter([&](int fork) { return benchmark.forks[fork].score > 0; }) |
                        std::ranges::to<std::vector>();
    if (scored.size() < 2)
        return std::nullopt;
    auto [best, worst] = std::ranges::minmax(scored, {}, [&](int fork) { return benchmark.forks[fork].score; });
    if (isHigherBetter(benchmark))
        std::swap(best, worst);
    const auto change = changeBetween(benchmark, estimateOf(benchmark.forks[best]).value_or(Estimate()), benchmark,
                                      estimateOf(benchmark.forks[worst]).value_or(Estimate()));
    return change.transform([&](const ScoreChange& found) {
        return Spread{best, worst, std::abs(found.percent), found.exceedsError.value_or(false)};
    });
}

QString describeSpread(const Benchmark& benchmark, const Shapes& shapes, int shape, const Spread& spread)
{
    const auto& best = shapes.hottestLoopOfFork[spread.best];
    const auto& worst = shapes.hottestLoopOfFork[spread.worst];
    QString known = u"Nothing in the log tells them apart: data layout and unprinted code can differ too."_s;
    if (best && worst && best->offsetIn64 != worst->offsetIn64)
        known = u"Their hottest loops start at 64n+%1 and 64n+%2."_s.arg(best->offsetIn64).arg(worst->offsetIn64);
    else if (best && worst && best->bytes && worst->bytes && best->bytes != worst->bytes)
        known = u"Their hottest loops take %1 and %2 bytes."_s.arg(*best->bytes).arg(*worst->bytes);
    return u"%1 and %2 both have shape %3, yet differ by %4%%5. %6"_s.arg(
        forkTitle(benchmark, spread.best), forkTitle(benchmark, spread.worst).toLower(), shapeName(shape),
        fixed(spread.percent, 1),
        spread.exceedsError ? QString() : u", which is within the noise of their iterations"_s, known);
}

QString shapeCountSentence(const Benchmark& benchmark, const Shapes& shapes)
{
    const auto shaped =
        std::ranges::count_if(shapes.ofFork, [](std::optional<int> shape) { return shape.has_value(); });
    if (shapes.all.size() == 1) {
        const QString all = shaped == 2 ? u"Both"_s : u"All %1"_s.arg(shaped);
        return u"%1 forks ran the same hot code."_s.arg(shaped == countOf(benchmark.forks) ? all
                                                                                           : QString::number(shaped));
    }
    QString text = u"The forks did not run the same code: %1, %2 of hot code."_s.arg(
        counted(shaped, u"fork"), counted(countOf(shapes.all), u"shape"));
    if (const auto best = shapes.all.front().score, worst = shapes.all.back().score; best > 0 && worst)
        text += u" The slowest shape scores %1% worse than the fastest."_s.arg(
            fixed(std::abs(*worst / *best - 1) * 100, 1));
    return text;
}

/// They cannot be said to agree more closely than they were printed.
QString agreementSentence(const Benchmark& benchmark, double widestPercent)
{
    for (const Fork& fork : benchmark.forks) {
        if (fork.score > 0 && !fork.iterations.empty())
            widestPercent = std::max(widestPercent, 100 * fork.iterations.front().resolution / *fork.score);
    }
    return widestPercent < notablePercent
               ? u"Forks of one shape agree within %1%."_s.arg(fixed(std::ceil(widestPercent * 10) / 10, 1))
               : u"The scores have too few digits to tell forks apart: record in another time unit (-tu)."_s;
}

Cell numberCell(std::optional<std::int64_t> value)
{
    return value ? Cell{QString::number(*value), static_cast<double>(*value)} : Cell();
}

Cell scoreCell(std::optional<double> score)
{
    return score ? Cell{scoreNumber(*score), score} : Cell();
}

FactTable tableOfShapes(const LogPtr& log, int index, const Shapes& shapes)
{
    const Benchmark& benchmark = log->benchmarks[index];
    FactTable table{{{u"Shape"_s},
                     {u"Fork no."_s},
                     {benchmark.unit, true},
                     {u"vs best"_s, true},
                     {u"Loop instr."_s, true},
                     {u"Branches"_s, true},
                     {u"cmov"_s, true},
                     {u"Stores"_s, true},
                     {u"Stack accesses"_s, true},
                     {}}};
    const Shape& best = shapes.all.front();
    for (const int number : indicesOf(shapes.all)) {
        const Shape& shape = shapes.all[number];
        const Place place{log, index, shape.forks.front()};
        const QString gap =
            shape.score && best.score > 0 ? signedFixed((*shape.score / *best.score - 1) * 100, 1) + u'%' : QString();
        std::vector<Cell> row{{.text = shapeName(number), .shape = number},
                              {.text = forkNumbers(benchmark, shape.forks), .link = Link{place.resolved()}},
                              scoreCell(shape.score),
                              {number == 0 ? u"best"_s : gap}};
        for (const auto count : {&LoopFacts::instructions, &LoopFacts::branches, &LoopFacts::conditionalMoves,
                                 &LoopFacts::stores, &LoopFacts::stackAccesses})
            row.push_back(numberCell(shapes.hottestLoopOfFork[shape.forks.front()].transform(
                [count](const LoopFacts& facts) { return std::int64_t{facts.*count}; })));
        row.push_back(number == 0
                          ? Cell()
                          : Cell{.text = u"Compare with A"_s, .link = Link{{log, index, best.forks.front()}, place}});
        table.rows.push_back(std::move(row));
    }
    return table;
}

FactTable tableOfForks(const LogPtr& log, int index, const Shapes& shapes)
{
    const Benchmark& benchmark = log->benchmarks[index];
    FactTable table{{{u"Fork"_s},
                     {u"Shape"_s},
                     {benchmark.unit, true},
                     {u"± (95%)"_s, true},
                     {u"Printed"_s, true},
                     {u"Loop bytes"_s, true},
                     {u"Loop start mod 64"_s, true},
                     {}}};
    const int typical = typicalFork(benchmark).value_or(0);
    for (const int fork : indicesOf(benchmark.forks)) {
        const Place place{log, index, fork};
        const auto shape = shapes.ofFork[fork];
        const auto& loop = shapes.hottestLoopOfFork[fork];
        const auto coverage = coverageOf({log, index, fork});
        table.rows.push_back(
            {{.text = forkTitle(benchmark, fork) + (benchmark.forks[fork].failed ? u" (failed)"_s : QString()),
              .link = Link{place.resolved()}},
             {.text = shape ? shapeName(*shape) : QString(), .shape = shape},
             scoreCell(benchmark.forks[fork].score),
             scoreCell(estimateOf(benchmark.forks[fork]).value_or(Estimate()).error),
             {coverage ? fixed(*coverage, 2) + u'%' : QString(), coverage},
             numberCell(loop ? loop->bytes : std::nullopt),
             numberCell(loop ? std::optional<std::int64_t>(loop->offsetIn64) : std::nullopt),
             fork == typical || !coverage ? Cell()
                                          : Cell{.text = u"Compare with "_s + forkTitle(benchmark, typical).toLower(),
                                                 .link = Link{{log, index, typical}, place}}});
    }
    return table;
}

} // namespace

std::vector<Section> shapeFindings(const Benchmark& benchmark, const Shapes& shapes)
{
    std::vector<Section> findings;
    std::optional<double> widest;
    for (const int shape : indicesOf(shapes.all)) {
        const auto spread = spreadOf(benchmark, shapes.all[shape]);
        widest = spread ? std::max(widest.value_or(0), spread->percent) : widest;
        if (spread && spread->percent >= notablePercent)
            findings.push_back(
                {.content = Paragraph{describeSpread(benchmark, shapes, shape, *spread),
                                      spread->exceedsError ? Paragraph::Tone::Callout : Paragraph::Tone::Muted}});
    }
    if (shapes.all.size() > 1 || (shapes.all.size() == 1 && shapes.all.front().forks.size() > 1)) {
        QString text = shapeCountSentence(benchmark, shapes);
        if (widest && findings.empty())
            text += u' ' + agreementSentence(benchmark, *widest);
        findings.insert(findings.begin(), {.content = Paragraph{text, shapes.all.size() > 1 ? Paragraph::Tone::Callout
                                                                                            : Paragraph::Tone::Plain}});
    }
    const auto failed = indicesOf(benchmark.forks) |
                        std::views::filter([&](int fork) { return benchmark.forks[fork].failed; }) |
                        std::ranges::to<std::vector>();
    if (!failed.empty())
        findings.push_back({.content = Paragraph{(failed.size() == 1 ? u"Fork %1 failed."_s : u"Forks %1 failed."_s)
                                                     .arg(forkNumbers(benchmark, failed)),
                                                 Paragraph::Tone::Callout}});
    const auto lacksShape = [&](int fork) {
        return benchmark.forks[fork].profile && !benchmark.forks[fork].failed && !shapes.ofFork[fork];
    };
    if (const auto count = std::ranges::count_if(indicesOf(benchmark.forks), lacksShape);
        count > 0 && benchmark.forks.size() > 1) {
        findings.push_back(
            {.content =
                 Paragraph{u"No shape is given for %1, where less than half of the profile is printed as code. A lower "
                           "hotThreshold= prints more."_s.arg(counted(count, u"fork")),
                           Paragraph::Tone::Muted}});
    }
    return findings;
}

std::vector<Section> shapeTables(const LogPtr& log, int benchmarkIndex, const Shapes& shapes)
{
    std::vector<Section> sections;
    if (shapes.all.size() > 1)
        sections.push_back({u"Shapes of hot code"_s, tableOfShapes(log, benchmarkIndex, shapes)});
    if (shapes.ofFork.size() > 1)
        sections.push_back({u"Forks"_s, tableOfForks(log, benchmarkIndex, shapes)});
    return sections;
}

} // namespace asmheat
