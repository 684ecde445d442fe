#include "core/pages/comparison_tables.h"

#include "core/compare/comparison.h"
#include "core/profile/heat_scale.h"
#include "core/profile/method_shares.h"
#include "core/read/jmh/origin.h"
#include "core/support/text.h"
#include "core/wording/heat_format.h"
#include "core/wording/names.h"
#include "core/wording/short_names.h"

#include <array>
#include <map>

namespace asmheat {

namespace {

QString either(std::optional<bool> answer, const QString& yes, const QString& no)
{
    if (!answer)
        return u"unknown"_s;
    return *answer ? yes : no;
}

struct MethodShares
{
    QString title;
    QString badge;
    std::array<std::optional<double>, 2> percent;
};

std::vector<MethodShares> methodShares(const Side& left, const Side& right)
{
    constexpr double leastPercent = 0.5;
    std::map<QString, MethodShares> byName;
    for (const auto& [hand, side] : {std::pair(0, &left), std::pair(1, &right)}) {
        const SummaryTable& table = side->fork.profile().hottestMethods;
        const HeatScale scale(side->fork);
        for (const int row : indicesOf(table.labels)) {
            const Origin origin = originOfRow(side->fork.profile(), table, row);
            MethodShares& shares =
                byName[stableName(origin.method) + (origin.method.contains("::"_L1) ? QString() : origin.source)];
            shares.title = regionTitle(origin);
            shares.badge = shares.badge.isEmpty() ? compilerBadge(origin) : shares.badge;
            shares.percent.at(hand) =
                shares.percent.at(hand).value_or(0) + scale.percent(table.heat.at(row, 0).value_or(0)).value_or(0);
        }
    }
    auto methods = byName | std::views::values | std::ranges::to<std::vector>();
    const auto larger = [](const MethodShares& shares) { return std::ranges::max(shares.percent); };
    std::erase_if(methods, [&](const MethodShares& shares) { return larger(shares) < leastPercent; });
    std::ranges::stable_sort(methods, std::greater(), larger);
    return methods;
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

FactTable methodTable(const Side& left, const Side& right)
{
    const auto leftTime = HeatScale(left.fork).nanosecondsPerOperation();
    const auto rightTime = HeatScale(right.fork).nanosecondsPerOperation();
    const bool hasTime = HeatScale(left.fork).nanoseconds(1) && HeatScale(right.fork).nanoseconds(1);
    const TimeUnit unit(std::max(leftTime, rightTime).value_or(1));
    FactTable table{{{u"Method"_s},
                     {u"Source"_s},
                     {u"Left"_s, true},
                     {u"Right"_s, true},
                     {hasTime ? u"≈ Δ "_s + unit.name : u"Δ % points"_s, true}}};

    std::vector<MethodShares> methods = methodShares(left, right);
    const auto unprinted = [](const Side& side) {
        return side.coverage.transform([](double printed) { return std::max(0.0, 100 - printed); });
    };
    methods.push_back({u"Not printed as code, in any method"_s, {}, {unprinted(left), unprinted(right)}});
    for (const auto& [title, badge, percent] : methods) {
        std::vector<Cell> row{{title}, {.text = badge, .isMuted = true}};
        for (const auto share : percent)
            row.push_back(share ? Cell{.text = fixed(*share, 2) + u'%', .number = share, .percent = share}
                                : Cell{.text = u"not listed"_s, .isMuted = true});
        const double from = percent[0].value_or(0) * (hasTime ? *leftTime / unit.nanosecondsPerUnit / 100 : 1);
        const double to = percent[1].value_or(0) * (hasTime ? *rightTime / unit.nanosecondsPerUnit / 100 : 1);
        row.push_back({signedFixed(to - from, hasTime ? unit.decimals : 2), to - from});
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace asmheat
