#include "core/load.h"

#include "core/analysis/diagnose.h"
#include "core/input/collapsed.h"
#include "core/input/source.h"
#include "core/parse/run_parser.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

std::unexpected<Error> failure(const QString& name, Error error)
{
    error.file = name;
    return std::unexpected(std::move(error));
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
    return {.cause = u"It holds no JMH run, perfasm report or HotSpot assembly."_s,
            .remedy = u"Open the whole console output of a run with -prof perfasm."_s};
}

} // namespace

Result<LogPtr> loadLog(const QString& path, const Progress& progress)
{
    constexpr double readingShare = 0.3;
    const QString name = path == standardInput ? u"standard input"_s : path;
    auto bytes = readBytes(path, stepOf(progress, 0, readingShare));
    if (!bytes)
        return failure(name, bytes.error());
    return parseLog(name, std::move(*bytes), stepOf(progress, readingShare, 1));
}

Result<LogPtr> parseLog(const QString& name, QByteArray bytes, const Progress& progress)
{
    auto text = decodeText(std::move(bytes));
    if (!text)
        return failure(name, text.error());

    auto log = std::make_shared<Log>(Log{.name = name, .text = std::move(*text)});
    if (restoreLineBreaks(log->text)) {
        log->messages.push_back(
            {.level = Level::Note,
             .text = u"The log had lost its line breaks. Line numbers count the restored lines."_s});
    }
    parseRuns(*log, progress);
    if (!progress(1))
        return failure(name, {.cause = u"Loading was cancelled."_s});
    if (log->benchmarks.empty())
        return failure(name, whyNoBenchmarks(QByteArrayView(log->text)));

    std::ranges::move(diagnose(*log), std::back_inserter(log->messages));
    std::ranges::stable_sort(log->messages, {}, &Message::line);
    return log;
}

} // namespace asmheat
