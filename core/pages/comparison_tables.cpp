#include "core/pages/comparison_tables.h"

#include "core/compare/comparison.h"
#include "core/support/text.h"
#include "core/wording/names.h"
#include "core/wording/short_names.h"

namespace asmheat {

namespace {

QString either(std::optional<bool> answer, const QString& yes, const QString& no)
{
    if (!answer)
        return u"unknown"_s;
    return *answer ? yes : no;
}

} // namespace

std::vector<PairResult> comparePairs(const LogPtr& left, const LogPtr& right, std::span<const BenchmarkPair> pairs,
                                     const Progress& progress)
{
    std::vector<PairResult> results;
    for (const BenchmarkPair& pair : pairs) {
        if (!progress(1.0 * countOf(results) / countOf(pairs)))
            break;
        PairResult& result = results.emplace_back(pair);
        if (!pair.left || !pair.right)
            continue;
        const Benchmark& one = left->benchmarks[*pair.left];
        const Benchmark& other = right->benchmarks[*pair.right];
        result.change =
            changeBetween(one, estimateOf(one).value_or(Estimate()), other, estimateOf(other).value_or(Estimate()));
        const auto leftFork = Place{left, pair.left}.resolved().forkRef();
        const auto rightFork = Place{right, pair.right}.resolved().forkRef();
        if (leftFork && rightFork)
            result.sameShape = compare(Side(*leftFork), Side(*rightFork)).sameShape();
    }
    return results;
}

FactTable pairTable(const LogPtr& left, const LogPtr& right, std::span<const PairResult> results)
{
    FactTable table{{{u"Benchmark"_s},
                     {u"Parameters"_s},
                     {u"Mode"_s},
                     {u"Left"_s, true},
                     {u"Right"_s, true},
                     {u"Change"_s, true},
                     {u"Beyond 99.9% error"_s},
                     {u"Hot code"_s}}};
    const auto scoreCell = [](const LogPtr& log, std::optional<int> index) {
        if (!index)
            return Cell{.text = u"not in this log"_s, .isMuted = true};
        return Cell{scoreText(log->benchmarks[*index]), log->benchmarks[*index].score.value_or(Score()).value};
    };
    const std::vector<ShortName> leftNames = shortNamesOf(*left);
    const std::vector<ShortName> rightNames = shortNamesOf(*right);
    for (const auto& [pair, change, sameShape] : results) {
        const Place one = pair.left ? Place{left, pair.left} : Place{right, pair.right};
        const Benchmark& benchmark = one.log->benchmarks[one.benchmark.value_or(0)];
        const bool isPaired = pair.left && pair.right;
        std::vector<Cell> row{{.text = benchmarkTitle(benchmark),
                               .link = Link{one, isPaired ? std::optional(Place{right, pair.right}) : std::nullopt}},
                              {(pair.left ? leftNames : rightNames)[one.benchmark.value_or(0)].parameters},
                              {modeText(benchmark)},
                              scoreCell(left, pair.left),
                              scoreCell(right, pair.right)};
        if (change) {
            const double size = std::abs(change->percent);
            row.push_back({.text = changeText(*change),
                           .number = change->isSlower ? size : -size,
                           .isMuted = change->exceedsError != true});
            row.push_back(
                {.text = either(change->exceedsError, u"yes"_s, u"no"_s), .isMuted = change->exceedsError != true});
        }
        row.resize(table.columns.size());
        if (isPaired)
            row.back() = {.text = either(sameShape, u"same"_s, u"changed"_s), .isMuted = sameShape != false};
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace asmheat
