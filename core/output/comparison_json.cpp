#include "core/output/comparison_json.h"

#include "core/compare/shapes.h"
#include "core/output/json.h"
#include "core/pages/changes_page.h"
#include "core/profile/heat_scale.h"
#include "core/support/text.h"
#include "core/wording/names.h"
#include "core/wording/verdict_text.h"

namespace asmheat {

namespace {

QJsonValue answerToJson(std::optional<bool> answer)
{
    return answer ? QJsonValue(*answer) : QJsonValue();
}

QJsonObject sideToJson(const Comparison& comparison, LeftOrRight which)
{
    const ForkRef& fork = comparison.side(which).fork;
    QJsonObject json = identityToJson(fork.benchmark());
    json.insert("fork"_L1, numberOfFork(fork.benchmark(), fork.forkIndex));
    json.insert("unit"_L1, toJson(fork.benchmark().unit));
    json.insert("score"_L1, toJson(comparison.scoreOf(which)));
    return json;
}

QJsonObject withVerdict(QJsonObject json, const std::optional<TimeRatio>& ratio)
{
    const auto end = [&ratio](double TimeRatio::Interval::* which) {
        return toJson(ratio->interval ? std::optional(*ratio->interval.*which) : std::nullopt);
    };
    json.insert("verdict"_L1, ratio ? nameOf(ratio->verdict).toString() : QJsonValue());
    json.insert("ratio"_L1, ratio ? QJsonObject{{u"value"_s, toJson(ratio->value)},
                                                {u"low"_s, end(&TimeRatio::Interval::low)},
                                                {u"high"_s, end(&TimeRatio::Interval::high)}}
                                  : QJsonValue());
    return json;
}

QJsonObject rowToJson(const Suite::Row& row)
{
    const auto scoresAt = [](const std::optional<Place>& place) {
        return place ? scoredToJson(Suite::benchmarkAt(*place)) : QJsonValue();
    };
    const auto left = row.against.and_then(Side::at);
    const auto right = left ? Side::at(row.place()) : std::nullopt;
    const auto change = row.ratio.transform([&row](const TimeRatio& ratio) {
        return 100 * (isHigherBetter(Suite::benchmarkAt(row.against.value_or(row.place()))) ? 1 / ratio.value
                                                                                            : ratio.value) -
               100;
    });
    QJsonObject json{
        {u"left"_s, scoresAt(row.against ? row.against : row.places.front())},
        {u"right"_s, scoresAt(row.places.back())},
        {u"change_percent"_s, toJson(change)},
        {u"exceeds_error"_s, answerToJson(row.ratio.transform(&TimeRatio::differs))},
        {u"same_shape"_s, answerToJson(left && right ? compare(*left, *right).sameShape() : std::nullopt)}};
    if (row.places.size() > 2)
        json.insert("runs"_L1, toJsonArray(row.places, scoresAt));
    return withVerdict(json, row.ratio);
}

QJsonArray rowsToJson(const Comparison& comparison)
{
    QJsonArray rows;
    for (const int index : indicesOf(comparison.pairs)) {
        const AlignedPair& pair = comparison.pairs[index];
        if (pair.movedTo && *pair.movedTo < index)
            continue;
        const auto [left, right] = onEachSide([&](LeftOrRight which) {
            const auto at = comparison.positionsAt(index)[which];
            return addressToJson(at ? std::optional(comparison.side(which).addressAt(*at)) : std::nullopt);
        });
        rows.append(QJsonObject{{u"left"_s, left},
                                {u"right"_s, right},
                                {u"kind"_s, nameOf(pair.change).toString()},
                                {u"moved"_s, pair.movedTo.has_value()},
                                {u"hot"_s, pair.isHot}});
    }
    return rows;
}

QJsonValue changesToJson(const TimeChanges& times)
{
    if (!times.isOfTime || times.parts.empty())
        return {};
    auto parts = filtered(times.parts, [](const TimeChange& part) { return !part.method.isEmpty(); });
    TimeChange rest{.amount = times.whole};
    for (const TimeChange& part : parts)
        rest.amount = {rest.amount.left - part.amount.left, rest.amount.right - part.amount.right};
    parts.push_back(rest);
    std::ranges::stable_sort(parts, std::greater(), [](const TimeChange& part) { return std::abs(part.change()); });
    return toJsonArray(parts, [](const TimeChange& part) {
        return QJsonObject{
            {u"method"_s, toJson(part.method)}, {u"left"_s, part.amount.left}, {u"right"_s, part.amount.right}};
    });
}

void addHottest(QJsonObject& json, const ForkRef& fork)
{
    const HeatScale scale(fork);
    QJsonArray loops;
    for (const CodePtr& code : codeOf(fork)) {
        for (const auto [index, loop, ownHeat] :
             std::views::zip(indicesOf(code->forest.loops), code->forest.loops, code->ownHeatOfLoops())) {
            if (!fork.report().events.empty() && scale.percent(ownHeat) < hotLoopPercent)
                continue;
            const LoopFacts facts = factsOf(*code, loop);
            loops.append(QJsonObject{
                {u"method"_s, toJson(code->compilation.origin.method)},
                {u"compile_id"_s, toJson(code->compilation.origin.compileId)},
                {u"head"_s, hexText(code->addressOf(code->headOf(loop)))},
                {u"instructions"_s, loop.instructionCount},
                {u"bytes"_s, integerToJson(facts.bytes)},
                {u"step"_s, integerToJson(facts.step)},
                {u"line"_s, toJson(profiledCodeOf(fork, *code).javaLoops[index].line.value_or(JavaLine()).line)},
                {u"vector_bits"_s, facts.vectorBits},
                {u"elements"_s, integerToJson(facts.elements)},
                {u"percent"_s, toJson(scale.percent(valueOf(code->heatOf(loop))))}});
        }
    }
    json.insert("fork"_L1, numberOfFork(fork.benchmark(), fork.forkIndex));
    json.insert("loops"_L1, loops);
    json.insert(
        "regions"_L1, toJsonArray(indicesOf(fork.report().regions), [&](int index) {
            const Region& region = fork.report().regions[index];
            const bool isSampled = fork.report().samples && valueOf(region.heatOfLines()) > 0;
            return QJsonObject{
                {u"rank"_s, toJson(isSampled ? index + 1 : region.rank)},
                {u"method"_s, toJson(region.origin.method)},
                {u"title"_s, regionTitle(region.origin)},
                {u"source"_s, toJson(region.origin.source)},
                {u"compile_id"_s, toJson(region.origin.compileId)},
                {u"percent"_s, toJson(region.total.empty() ? std::nullopt : scale.percent(valueOf(region.total)))}};
        }));
}

} // namespace

QJsonObject comparisonToJson(const Comparison& comparison)
{
    const ChangesPage page(comparison);
    const VerdictText& verdict = page.text;
    return withVerdict(
        {{u"format"_s, jsonFormat},
         {u"headline"_s, verdict.headline()},
         {u"left"_s, sideToJson(comparison, LeftOrRight::Left)},
         {u"right"_s, sideToJson(comparison, LeftOrRight::Right)},
         {u"setup"_s, QJsonArray::fromStringList(verdict.setup)},
         {u"coverage"_s, QJsonArray{toJson(comparison.left.coverage), toJson(comparison.right.coverage)}},
         {u"same_shape"_s, answerToJson(comparison.sameShape())},
         {u"cause"_s, page.lead()},
         {u"changes"_s, changesToJson(page.changes.times)},
         {u"rows"_s, rowsToJson(comparison)}},
        page.verdict.ratio);
}

QJsonObject pairsToJson(const Suite& suite)
{
    return {{u"format"_s, jsonFormat}, {u"pairs"_s, toJsonArray(suite.rows, rowToJson)}};
}

void addRanking(std::map<int, QJsonObject>& summaries, const LogPtr& log)
{
    const TimeRatio ofItself{.interval = TimeRatio::Interval(), .verdict = TimeRatio::Verdict::Same};
    for (const Suite suite({SuiteRun::of(log)}); const Suite::Row& row : suite.rows) {
        const auto found = summaries.find(row.place().benchmark.value_or(0));
        if (found == summaries.end())
            continue;
        const Benchmark& fastest = row.against ? Suite::benchmarkAt(*row.against) : row.benchmark();
        const bool hasScore = estimateOf(fastest).has_value();
        found->second = withVerdict(found->second, row.against || !hasScore ? row.ratio : ofItself);
        found->second.insert("fastest"_L1, toJson(hasScore ? fastest.name : QString()));
    }
}

QJsonObject summaryToJson(const Place& place)
{
    const Benchmark& benchmark = Suite::benchmarkAt(place);
    const Shapes& shapes = shapesOf(place.log, place.benchmark.value_or(0));
    QJsonObject json = scoredToJson(benchmark);
    json.insert("shapes"_L1, toJsonArray(indicesOf(shapes.all), [&](int shape) {
                    return QJsonObject{
                        {u"name"_s, shapeName(shape)},
                        {u"forks"_s, toJsonArray(shapes.all[shape].forks,
                                                 [&benchmark](int fork) { return numberOfFork(benchmark, fork); })},
                        {u"score"_s, toJson(shapes.all[shape].score)}};
                }));
    json.insert("secondary"_L1, toJsonArray(benchmark.secondaryResults, [](const SecondaryResult& result) {
                    return QJsonObject{{u"name"_s, result.name},
                                       {u"score"_s, toJson(result.score.value)},
                                       {u"error"_s, toJson(result.score.error)},
                                       {u"unit"_s, result.unit}};
                }));
    if (const auto fork = Place{place.log, place.benchmark, place.fork ? place.fork : typicalFork(benchmark)}.forkRef())
        addHottest(json, *fork);
    return json;
}

} // namespace asmheat
