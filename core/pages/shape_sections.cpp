#include "core/pages/overview_sections.h"
#include "core/profile/statistics.h"
#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

Cell numberCell(std::optional<std::int64_t> value)
{
    return {value ? QString::number(*value) : QString()};
}

Cell scoreCell(std::optional<double> score)
{
    return {score ? scoreNumber(*score) : QString()};
}

FactTable tableOfShapes(const LogPtr& log, int index, const Shapes& shapes)
{
    const Benchmark& benchmark = log->benchmarks[index];
    FactTable table{{{u"Shape"_s},
                     {u"Fork no."_s},
                     {benchmark.unit, true},
                     {u"Time"_s, true},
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
        const QString gap = shape.score > 0 && best.score > 0
                                ? factorText(std::max(*shape.score / *best.score, *best.score / *shape.score)) + u" ×"_s
                                : QString();
        std::vector<Cell> row{{.text = shapeName(number), .shape = number},
                              {.text = forkNumbers(benchmark, shape.forks), .link = Link{place}},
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
        const auto coverage = shapes.coverageOfFork[fork];
        table.rows.push_back(
            {{.text = forkTitle(benchmark, fork) + (benchmark.forks[fork].failed ? u" (failed)"_s : QString()),
              .link = Link{{log, index, fork, shapes.hottestRegionOfFork[fork]}}},
             {.text = shape ? shapeName(*shape) : QString(), .shape = shape},
             scoreCell(benchmark.forks[fork].score),
             scoreCell(estimateOf(benchmark.forks[fork]).value_or(Estimate()).error),
             {coverage ? fixed(*coverage, 2) + u'%' : QString()},
             numberCell(loop ? loop->bytes : std::nullopt),
             numberCell(loop ? std::optional<std::int64_t>(loop->offsetIn64) : std::nullopt),
             fork == typical || !coverage ? Cell()
                                          : Cell{.text = u"Compare with "_s + forkTitle(benchmark, typical).toLower(),
                                                 .link = Link{{log, index, typical}, place}}});
    }
    return table;
}

} // namespace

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
