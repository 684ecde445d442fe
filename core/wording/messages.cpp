#include "core/wording/messages.h"

#include "core/code/flow/operations.h"
#include "core/profile/totals.h"
#include "core/support/parallel.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "core/wording/explanation.h"

#include <algorithm>

namespace asmheat {

namespace {

QString asPrinted(const Report& report, double value)
{
    const int decimals = static_cast<int>(std::lround(-std::log10(report.resolution)));
    return fixed(value, decimals) + (report.counts == Counts::Percent ? u"%"_s : QString());
}

QString hiddenHeatRemedy(const Report& report)
{
    const QString cause = u"without hsdis, JMH shows only the samples on the start of a hex line. "_s;
    // The other profilers save their samples in formats of their own.
    if (report.profiler != Profiler::Perf)
        return cause +
               u"Put the hsdis plug-in into the JDK, beside its jvm library, and record again to see them all."_s;
    if (report.lostItsSavedFiles)
        return cause + u"The next fork overwrote this one's saved files, so record with -f 1 to see them all."_s;
    const auto hasSaved = [&report](QStringView suffix) {
        return std::ranges::any_of(report.savedPaths, [suffix](const QString& path) { return path.endsWith(suffix); });
    };
    const QString advice = hasSaved(u".log") && hasSaved(u".perf")
                               ? u"Add the .log and .perf files that this run saved, or put them beside the log,"_s
                               : u"Record with -prof 'perfasm:saveLog=true;savePerf=true' and add both files"_s;
    return cause + advice + u" to see them all."_s;
}

QString nameOfRegion(const Region& region)
{
    return region.rank ? u"Region %1"_s.arg(*region.rank) : u"The listing"_s;
}

Message sumMessage(const Report& report, const Region& region, double sum)
{
    const double total = valueOf(region.total);
    const bool isShort = sum < total;
    if (isShort && region.hidesHeat) {
        return {Level::Warning, region.line,
                u"%1 was decoded from hex, and shows only %2 of its %3: %4"_s.arg(
                    nameOfRegion(region), asPrinted(report, sum), asPrinted(report, total), hiddenHeatRemedy(report))};
    }
    return {isShort ? Level::Warning : Level::Note, region.line,
            u"%1 has a total of %2, but its lines add up to %3: %4."_s.arg(
                nameOfRegion(region), asPrinted(report, total), asPrinted(report, sum),
                isShort ? u"the log lacks the lines that the other samples fell on"_s
                        : u"its margins carry a neighbour's heat"_s)};
}

void diagnoseRegion(std::vector<Message>& messages, const Report& report, const Region& region)
{
    const auto add = [&](Level level, const QString& text) {
        messages.push_back({level, region.line, nameOfRegion(region) + text});
    };
    if (region.isCut && region.body != RegionBody::Empty) {
        const int lastLine = region.instructions.empty() ? region.line : region.instructions.back().line;
        add(Level::Warning, u" breaks off after line %1, before its total."_s.arg(lastLine));
    }
    const auto missing = whyNoCode(report, region);
    if (missing && region.rank)
        add(region.body == RegionBody::Native ? Level::Note : Level::Warning, u": "_s + explain(missing).text());
    if (const auto sum = differingSumOfLines(report, region))
        messages.push_back(sumMessage(report, region, *sum));
    if (region.uncertainValues > 0) {
        add(Level::Note, u" lost its columns, and its total does not settle the event of %1, marked with ?."_s.arg(
                             counted(region.uncertainValues, u"value")));
    }
    if (const auto listed = differingListedTotal(report, region)) {
        add(Level::Warning, u" has a total of %1, but Hottest Regions lists it with %2."_s.arg(
                                asPrinted(report, valueOf(region.total)), asPrinted(report, *listed)));
    }
}

void diagnoseFork(std::vector<Message>& messages, const Benchmark& benchmark, const Report& report)
{
    appendTo(messages, report.warnings);
    for (const Region& region : report.regions)
        diagnoseRegion(messages, report, region);
    // Once for a profile, since a disassembler that is too old fails in many regions.
    if (const auto line = lineOfLostStep(report))
        messages.push_back({Level::Warning, line,
                            u"The log's disassembler lost step: it could not decode this instruction, so the next few "
                            "may be false, and their jumps are not followed. Record with a newer hsdis."_s});
    const auto& regions = report.regions;
    if (report.hottestRegions.labels.empty() && !regions.empty() && !regions.front().rank &&
        std::ranges::any_of(regions, &Region::hidesHeat))
        messages.push_back({.line = report.line,
                            .text = u"The code was decoded from hex, and most of its heat is invisible: "_s +
                                    hiddenHeatRemedy(report)});
    const auto missing = whyNoCode(benchmark, report);
    if (missing && (report.lacksSamples || report.hasLoneComments))
        messages.push_back({.line = report.line, .text = explain(missing).text()});
}

std::vector<Message> diagnose(const Benchmark& benchmark)
{
    std::vector<Message> messages;
    if (const auto missing = whyNoCode(benchmark))
        messages.push_back({.line = benchmark.line, .text = explain(missing).text()});
    if (benchmark.score && !benchmark.score->value) {
        messages.push_back({Level::Note, benchmark.line,
                            u"The score is too small for its unit, so JMH printed only “%1”. Record with a smaller "
                            "one, such as -tu us."_s.arg(toText(benchmark.score->text))});
    }
    for (const Fork& fork : benchmark.forks) {
        // What the console lacks, the saved files of a recording have.
        if (fork.withSavedFiles)
            appendTo(messages, fork.report->warnings);
        else if (fork.report)
            diagnoseFork(messages, benchmark, *fork.report);
    }
    return messages;
}

std::vector<Message> diagnose(const Log& log)
{
    // JMH's JSON has only scores, and so lacks nothing.
    if (log.isJson)
        return log.readerMessages;
    std::vector<std::vector<Message>> ofBenchmarks(log.benchmarks.size());
    inParallel(countOf(ofBenchmarks), [&](int index) { ofBenchmarks[index] = diagnose(log.benchmarks[index]); });
    std::vector<Message> messages = log.readerMessages;
    for (std::vector<Message>& own : ofBenchmarks)
        appendTo(messages, std::move(own));
    std::ranges::stable_sort(messages, {}, &Message::line);
    return messages;
}

} // namespace

const std::vector<Message>& messagesOf(const Log& log)
{
    return log.memo.of(&log, [&log] { return diagnose(log); });
}

Result<CheckedLog> checkedWhole(const LogPtr& log)
{
    std::vector<Message> messages = messagesOf(*log);
    CodeCounts counts;
    for (const ForkRef& fork : forksOf(log)) {
        if (const auto& damage = fork.report().damage)
            return std::unexpected(Error{.file = log->name, .cause = damage->cause, .remedy = damage->remedy});
        counts.add(fork.report());
        if (fork.fork().withSavedFiles) {
            std::vector<Message> own;
            diagnoseFork(own, fork.benchmark(), fork.report());
            appendTo(messages, own | std::views::drop(fork.fork().report->warnings.size()));
        }
    }
    std::ranges::stable_sort(messages, {}, &Message::line);
    return CheckedLog{std::move(messages), logSummary(*log, counts)};
}

} // namespace asmheat
