#include "core/read/jmh/log_parser.h"

#include "core/read/jmh/lines.h"
#include "core/read/jmh/run_parser.h"
#include "core/support/parallel.h"
#include "core/support/scan.h"
#include "core/support/text.h"

#include <numeric>

namespace asmheat {

namespace {

/// Each part but the first begins with a line that starts with `mark`, after any blanks.
std::vector<std::string_view> splitBefore(std::string_view text, std::string_view mark, std::size_t partSize)
{
    std::vector<std::string_view> parts;
    for (std::size_t at = text.find(mark, partSize); at != std::string_view::npos;) {
        const std::size_t lineBreak = text.find_last_not_of(' ', at - 1);
        const bool beginsLine = lineBreak != std::string_view::npos && text[lineBreak] == '\n';
        if (beginsLine) {
            parts.push_back(text.substr(0, lineBreak + 1));
            text.remove_prefix(lineBreak + 1);
        }
        at = text.find(mark, beginsLine ? at - lineBreak + partSize : at + 1);
    }
    parts.push_back(text);
    return parts;
}

int lineBreaksIn(std::string_view text)
{
    // Compilers vectorise a loop of fixed length over bytes.
    constexpr std::size_t blockSize = 128;
    int count = 0;
    for (; text.size() >= blockSize; text.remove_prefix(blockSize)) {
        std::uint8_t inBlock = 0;
        for (const char c : std::span(text).first<blockSize>())
            inBlock = static_cast<std::uint8_t>(inBlock + (c == '\n' ? 1 : 0));
        count += inBlock;
    }
    return count + static_cast<int>(std::ranges::count(text, '\n'));
}

Report* listingsIn(ParsedPart& runs)
{
    const bool isOneFork = runs.benchmarks.size() == 1 && runs.benchmarks.front().forks.size() == 1;
    return isOneFork && runs.benchmarks.front().forks.front().report ? &*runs.benchmarks.front().forks.front().report
                                                                     : nullptr;
}

/// The parts of HotSpot's log all hold methods of its one fork.
void joinListings(ParsedPart& whole, ParsedPart& part)
{
    Report* earlier = listingsIn(whole);
    Report* later = listingsIn(part);
    if (!earlier || !later)
        return;
    appendTo(earlier->regions, std::move(later->regions));
    if (later->events.size() > earlier->events.size()) {
        earlier->events = later->events;
        earlier->counts = later->counts;
        earlier->resolution = later->resolution;
    }
    part.benchmarks.clear();
    part.surroundings.clear();
}

void append(ParsedPart& whole, ParsedPart part)
{
    if (part.firstTable)
        settleParameters(whole, *part.firstTable);
    for (const auto& [index, text] : part.unsettledParameters)
        whole.unsettledParameters.emplace_back(countOf(whole.benchmarks) + index, text);
    appendTo(whole.benchmarks, std::move(part.benchmarks));
    appendTo(whole.surroundings, std::move(part.surroundings));
    appendTo(whole.messages, std::move(part.messages));
}

} // namespace

void parseLogText(Log& log, const Progress& progress, std::size_t partSize)
{
    const bool isOfHotSpot = looksLikeHotSpotLog(QByteArrayView(log.text));
    const auto texts = splitBefore(QByteArrayView(log.text), isOfHotSpot ? "Compiled method (" : "# JMH ", partSize);
    const int count = countOf(texts);
    std::vector<int> firstLines(count, 1);
    inParallel(count - 1, [&](int part) { firstLines[part + 1] = lineBreaksIn(texts[part]); });
    std::partial_sum(firstLines.begin(), firstLines.end(), firstLines.begin());
    std::vector<ParsedPart> parts(count);
    const auto parse = [&](int part) {
        parts[part] = parseRuns(texts[part], {firstLines[part], part + 1 == count, isOfHotSpot},
                                count == 1 ? progress : ignoreProgress);
    };
    inParallel(count, parse, progress);

    ParsedPart whole{.messages = std::move(log.readerMessages)};
    for (ParsedPart& part : parts) {
        if (isOfHotSpot)
            joinListings(whole, part);
        append(whole, std::move(part));
    }
    formRuns(whole.benchmarks, whole.surroundings, QByteArrayView(log.text));
    log.benchmarks = std::move(whole.benchmarks);
    log.readerMessages = std::move(whole.messages);
}

bool looksLikeHotSpotLog(std::string_view text)
{
    return text.substr(0, 1024).contains("<hotspot_log ");
}

Error whyNoBenchmarks(std::string_view text)
{
    constexpr std::string_view refusal = "Profilers failed to initialize, exiting.";
    if (text.contains(refusal)) {
        std::string_view rest = after(text, refusal);
        takeWhile(rest, [](char c) { return isBlank(c) || c == '\n'; });
        return {.cause = u"JMH could not start its profiler: “%1”."_s.arg(toText(takeLine(rest).substr(0, 200))),
                .remedy = u"Without hardware counters, record with -prof perfasm:events=cpu-clock."_s};
    }
    if (saysHsdisIsMissing(text)) {
        return {.cause = u"The JVM printed no assembly, since its disassembler, hsdis, is missing."_s,
                .remedy = u"Put the hsdis plug-in into the JDK's lib folder, and run it again."_s};
    }
    if (holdsCodeWithoutAddresses(text)) {
        return {.cause = u"Its lines have heat but no addresses, without which jumps and loops cannot be followed."_s,
                .remedy = u"Open the lines as JMH printed them, each with its 0x…: address."_s};
    }
    return {.cause = u"It holds no JMH run, perfasm report or HotSpot assembly."_s,
            .remedy = u"Open the whole console output of a run with -prof perfasm."_s};
}

} // namespace asmheat
