#include "core/wording/descriptions.h"

#include "core/profile/totals.h"
#include "core/support/text.h"
#include "core/wording/messages.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

QString regionRanks(const Listing& listing)
{
    QStringList ranks;
    for (const int index : listing.compilation().regions) {
        if (const auto rank = listing.fork().report().regions[index].rank)
            ranks << QString::number(*rank);
    }
    if (ranks.isEmpty())
        return {};
    return (ranks.size() == 1 ? u"region "_s : u"regions "_s) + ranks.join(u", ");
}

/// JMH's own totals where it printed them all, since lines need not add up to them.
Heat totalOf(const Listing& listing)
{
    const Compilation& compilation = listing.compilation();
    Heat total(compilation.heat.events());
    for (const int index : compilation.regions) {
        if (listing.fork().report().regions[index].isRecovered && compilation.hidesHeat)
            continue;
        const Heat& printed = listing.fork().report().regions[index].total;
        if (printed.empty())
            return compilation.heat.sum(compilation.all());
        for (const int event : indicesOf(printed)) {
            if (printed[event])
                total[event] = valueOf(total, event) + valueOf(printed, event);
        }
    }
    return total;
}

} // namespace

QString listingFacts(const Listing& listing)
{
    const Compilation& compilation = listing.compilation();
    const QString compileId =
        compilation.origin.compileId ? u"compile id %1"_s.arg(*compilation.origin.compileId) : QString();
    const bool isWhole = listing.fork().report().regions[compilation.regions.back()].isRecovered;
    return dotted({regionRanks(listing), isWhole ? u"the whole method"_s : QString(), compilation.origin.source,
                   compileId, listing.code().isa->name(),
                   counted(compilation.all().size(), compilation.isHexDump ? u"hex line" : u"instruction")});
}

QString listingSummary(const Listing& listing, const HeatFormat& format)
{
    const MachineCode& code = listing.code();
    if (format.events() == 0)
        return dotted({u"No samples were recorded for this code"_s, counted(countOf(code.forest.loops), u"loop")});
    const Heat total = totalOf(listing);
    QString loopText;
    if (const auto index = code.hottestLoop(); index && !code.compilation.hidesHeat) {
        const Loop& loop = code.forest.loops[*index];
        // Each line is rounded, so their sum can pass the total.
        const double heat = valueOf(code.heatOf(loop));
        const bool isAll = heat >= valueOf(total) && heat < valueOf(total) * 1.01;
        loopText = u"the loop at %1 (%2) holds %3"_s.arg(listing.loopLabel(loop),
                                                         counted(loop.instructionCount, u"instruction"),
                                                         isAll ? u"all of it"_s : format.amount(heat));
    }
    return dotted({format.phrases(total), loopText});
}

QString forkFacts(const ForkRef& fork)
{
    const Benchmark& benchmark = fork.benchmark();
    return dotted({runBesideTitle(benchmark), (benchmarkTitle(benchmark) + u' ' + parametersText(benchmark)).trimmed(),
                   forkTitle(benchmark, fork.forkIndex), scoreText(benchmark, fork.fork())});
}

QString timeBeside(double heat, const ForkRef& fork, const HeatFormat& format)
{
    const bool addsTime = format.scale().nanoseconds(heat) > 0 && format.unitOf(0) != Unit::Time;
    return addsTime ? HeatFormat(fork, Unit::Time).amount(heat) : QString();
}

QString selectionSummary(const Listing& listing, IndexRange instructions, const HeatFormat& format)
{
    const Heat heat = listing.compilation().heat.sum(instructions);
    return dotted({counted(instructions.size(), u"instruction") + u" selected"_s, format.phrases(heat),
                   timeBeside(valueOf(heat), listing.fork(), format),
                   instructions.size() > 1 ? format.shareRatioPhrase(heat) : QString()});
}

QStringList listingCaveats(const Listing& listing, const HeatFormat& format)
{
    const Report& report = listing.fork().report();
    const auto& regions = listing.compilation().regions;
    QStringList caveats;
    if (const Region& hottest = report.regions.front();
        hottest.instructions.empty() && !hottest.total.empty() && format.events() > 0) {
        caveats << u"The hottest region, %1 with %2, has no code in the log."_s.arg(
            regionTitle(hottest.origin), format.phrase(valueOf(hottest.total)));
    }
    const auto& messages = messagesOf(*listing.fork().log);
    const auto addWarningsAt = [&](int line) {
        for (const Message& message : std::ranges::equal_range(messages, std::optional(line), {}, &Message::line)) {
            if (message.level == Level::Warning)
                caveats << message.text;
        }
    };
    addWarningsAt(report.line);
    for (const int region : regions) {
        if (!report.regions[region].isRecovered)
            addWarningsAt(report.regions[region].line);
    }
    for (const Message& warning : report.warnings)
        caveats << warning.text;
    caveats.removeDuplicates();
    return caveats;
}

QString describeInstruction(const Listing& listing, int instruction)
{
    const Instruction& printed = listing.compilation().instructions[instruction];
    QStringList lines{hexText(printed.address) + u":  "_s + toText(printed.text).simplified()};
    for (const std::string_view comment : commentLines(printed)) {
        if (!comment.empty())
            lines << unescaped(comment);
    }
    if (printed.heatUncertain)
        lines << u"? The log lost its columns, and this value may belong to another event."_s;
    return lines.join(u'\n');
}

QStringList inlineStackOf(std::span<const Frame> frames)
{
    return mapped(frames, [](const Frame& frame) -> QString {
        return briefMethod(frame.method) + (frame.line ? u":%1"_s.arg(*frame.line) : QString());
    });
}

QString logSummary(const Log& log, std::optional<CodeCounts> ofAllForks)
{
    int forks = 0;
    CodeCounts counts = ofAllForks.value_or(CodeCounts());
    // A recording's saved files add much code, and are not read until their fork is looked at.
    bool isAllRead = true;
    for (const Fork& fork : log.benchmarks | std::views::transform(&Benchmark::forks) | std::views::join) {
        ++forks;
        isAllRead = isAllRead && (ofAllForks || !fork.withSavedFiles);
        if (!ofAllForks && fork.report && !fork.withSavedFiles)
            counts.add(*fork.report);
    }
    const QString verdict = counts.disagreements == 0
                                ? u"totals agree with the log"_s
                                : u"lines and total differ in "_s + counted(counts.disagreements, u"region");
    const int runs = log.benchmarks.empty() ? 0 : log.benchmarks.back().run.number;
    return dotted({runs > 1 ? counted(runs, u"run") : QString(),
                   !log.benchmarks.empty() && log.benchmarks.front().program
                       ? counted(forks, u"JVM")
                       : dotted({counted(countOf(log.benchmarks), u"benchmark"), counted(forks, u"fork")}),
                   isAllRead
                       ? dotted({counted(counts.regions, u"region"), counted(counts.instructions, u"instruction")})
                       : QString(),
                   counts.totals > 0 ? verdict : QString()});
}

QString loopLayoutText(const LoopFacts& facts)
{
    const QString size = facts.bytes ? counted(*facts.bytes, u"byte") + u' ' : QString();
    return dotted({u"%1 instr."_s.arg(facts.instructions) +
                       (facts.padding > 0 ? u" + %1 nop"_s.arg(facts.padding) : QString()) +
                       (facts.isPrintedWhole ? QString() : u" printed"_s),
                   facts.isHeadPrinted ? QString() : u"head not printed"_s, size + u"at 64n+%1"_s.arg(facts.offsetIn64),
                   facts.step ? u"step %1"_s.arg(*facts.step) : QString()});
}

QString loopBoundsText(const Listing& listing, const Loop& loop)
{
    if (listing.code().forest.hasInnerLoops(loop) || !listing.code().isPrintedWhole(loop))
        return {};
    const auto& [facts, chain] = listing.boundsOf(loop);
    QStringList counts;
    for (const auto& [count, noun] :
         {std::pair(facts.loads, u"load"), std::pair(facts.stores, u"store"), std::pair(facts.branches, u"branch")}) {
        if (count > 0)
            counts << counted(count, noun);
    }
    return dotted({facts.elements ? counted(*facts.elements, u"element") + u" a pass"_s : QString(),
                   chain ? u"chain of %1, about %2"_s.arg(QString::number(chain->instructions.size()),
                                                          counted(std::llround(chain->cycles), u"cycle"))
                         : QString(),
                   counts.join(u", "_s)});
}

} // namespace asmheat
