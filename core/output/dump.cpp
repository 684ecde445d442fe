#include "core/output/dump.h"

#include "core/code/flow/machine_code.h"
#include "core/code/idioms/idioms.h"
#include "core/output/json.h"
#include "core/profile/heat_scale.h"
#include "core/read/jmh/comments.h"
#include "core/support/text.h"
#include "core/wording/idiom_words.h"
#include "core/wording/names.h"

#include <QIODevice>
#include <QJsonDocument>

namespace asmheat {

namespace {

/// In the order of `Counts`.
constexpr std::array countsNames{"percent"_L1, "raw"_L1, "norm"_L1};

QJsonObject frameToJson(const PrintedFrame& frame)
{
    return {{u"method"_s, unescaped(frame.method)}, {u"bci"_s, toJson(frame.bci)}, {u"line"_s, toJson(frame.line)}};
}

QJsonObject instructionToJson(const Region& region, int index, const MachineCode& code, const Idioms& idioms)
{
    const Instruction& instruction = region.instructions[index];
    const int merged = code.compilation.indexOf(instruction.address).value_or(0);
    const IdiomLabels& labels = idioms.of(merged);
    const auto nameOfIdiom = [](Idiom idiom) { return wordsOf(idiom).name.toString(); };
    const auto guessed = filtered(labels.all(), [&labels](Idiom idiom) { return labels.isGuess(idiom); });
    Heat heat = region.heat.row(index);
    heat.resize(code.compilation.heat.events());
    return {{u"address"_s, hexText(instruction.address)},
            {u"text"_s, toText(instruction.text).simplified()},
            {u"heat"_s, toJson(heat)},
            {u"heat_uncertain"_s, instruction.heatUncertain},
            {u"target"_s, addressToJson(code.operations[merged].target)},
            {u"frames"_s, toJsonArray(parseComments(instruction).frames, frameToJson)},
            {u"labels"_s, toJsonArray(labels.all(), nameOfIdiom)},
            {u"labels_by_shape"_s, toJsonArray(guessed, nameOfIdiom)}};
}

QJsonObject regionToJson(const Region& region)
{
    return {{u"rank"_s, toJson(region.rank)},
            {u"line"_s, region.line},
            {u"method"_s, toJson(region.origin.method)},
            {u"source"_s, toJson(region.origin.source)},
            {u"title"_s, regionTitle(region.origin)},
            {u"compile_id"_s, toJson(region.origin.compileId)},
            {u"isa"_s, QJsonValue()},
            {u"total"_s, region.total.empty() ? QJsonValue() : toJson(region.total)},
            {u"instructions"_s, QJsonArray()},
            {u"loops"_s, QJsonArray()}};
}

QJsonArray regionsToJson(const Report& report)
{
    auto regions = mapped(report.regions, regionToJson);
    std::vector<QJsonArray> loops(regions.size());
    for (auto& group : groupByCompilation(report)) {
        // Not from the log's analysis, which would keep all the code of a large log in memory.
        const MachineCode code(mergeRegions(report, std::move(group)));
        const Idioms idioms(code);
        for (const Loop& loop : code.forest.loops) {
            loops[code.regionOf(code.headOf(loop), report)].append(
                QJsonObject{{u"head"_s, hexText(code.addressOf(code.headOf(loop)))},
                            {u"instructions"_s, loop.instructionCount},
                            {u"total"_s, toJson(code.heatOf(loop))}});
        }
        for (const int index : code.compilation.regions) {
            const Region& region = report.regions[index];
            regions[index].insert("isa"_L1, toJson(code.isa->name()));
            regions[index].insert("loops"_L1, loops[index]);
            regions[index].insert("instructions"_L1, toJsonArray(indicesOf(region.instructions), [&](int instruction) {
                                      return instructionToJson(region, instruction, code, idioms);
                                  }));
        }
    }
    return toJsonArray(regions, std::identity());
}

QJsonObject eventToJson(const Event& event)
{
    return {{u"name"_s, toJson(event.name)}, {u"samples"_s, integerToJson(event.samples)}};
}

/// As perfasm would have printed it: in percent, and with a rank and a total for each region that has samples.
Report rankedInPercent(Report report)
{
    const HeatScale scale(report, std::nullopt);
    for (const int index : indicesOf(report.regions)) {
        Region& region = report.regions[index];
        for (const auto [row, event] :
             std::views::cartesian_product(indicesOf(region.instructions), indicesOf(report.events)))
            region.heat.set(row, event, region.heat.at(row, event).and_then([&](double heat) {
                return scale.percent(heat, event);
            }));
        if (std::ranges::any_of(region.heatOfLines(), &std::optional<double>::has_value))
            std::tie(region.rank, region.total) = std::pair(index + 1, region.heatOfLines());
    }
    report.counts = Counts::Percent;
    return report;
}

QJsonObject forkToJson(const ForkRef& ref)
{
    const Fork& fork = ref.fork();
    const Report report = ref.report().samples ? rankedInPercent(ref.report()) : ref.report();
    return {{u"number"_s, toJson(fork.number)},
            {u"score"_s, toJson(fork.score)},
            {u"failed"_s, fork.failed},
            {u"iterations"_s, toJsonArray(fork.iterations, [](const Score& score) { return toJson(score.value); })},
            {u"events"_s, toJsonArray(report.events, eventToJson)},
            {u"counts"_s, report.events.empty() ? QJsonValue() : countsNames.at(std::to_underlying(report.counts))},
            {u"regions"_s, regionsToJson(report)}};
}

QJsonObject benchmarkToJson(const LogPtr& log, int index)
{
    const Benchmark& benchmark = log->benchmarks[index];
    QJsonObject json = scoredToJson(benchmark);
    json.insert("threads"_L1, toJson(benchmark.setup.threads));
    json.insert("score_text"_L1, toJson(toText(benchmark.score.value_or(Score()).text)));
    json.insert("warmup_forks"_L1, benchmark.warmupForks);
    json.insert("forks"_L1,
                toJsonArray(indicesOf(benchmark.forks), [&](int fork) { return forkToJson({log, index, fork}); }));
    return json;
}

QJsonObject messageToJson(const Message& message)
{
    return {
        {u"level"_s, nameOf(message.level).toString()}, {u"line"_s, toJson(message.line)}, {u"text"_s, message.text}};
}

} // namespace

bool writeDump(const LogPtr& log, const std::vector<Message>& messages, QIODevice& out)
{
    const auto write = [&out](const QByteArray& bytes) { return out.write(bytes) == bytes.size(); };
    const auto compact = [](const auto& json) { return QJsonDocument(json).toJson(QJsonDocument::Compact); };

    bool isWritten = write("{\"format\":" + QByteArray::number(jsonFormat) +
                           ",\"messages\":" + compact(toJsonArray(messages, messageToJson)) + ",\"benchmarks\":[");
    for (int index = 0; isWritten && index < countOf(log->benchmarks); ++index)
        isWritten = write(index == 0 ? "\n" : ",\n") && write(compact(benchmarkToJson(log, index)));
    return isWritten && write("\n]}\n");
}

} // namespace asmheat
