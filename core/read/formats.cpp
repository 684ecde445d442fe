#include "core/read/formats.h"

#include "core/read/hex/hex_dump.h"
#include "core/read/jfr/events.h"
#include "core/read/jfr/jfr_log.h"
#include "core/read/jmh/log_parser.h"
#include "core/read/jmh/results_json.h"
#include "core/read/saved/samples.h"
#include "core/read/saved/saved_log.h"
#include "core/read/text/collapsed.h"
#include "core/read/text/source.h"
#include "core/read/text/wrappers.h"
#include "core/support/text.h"

#include <QFileInfo>

namespace asmheat {

namespace {

/// Of a file that is not whole, nothing can be said about what it lacks.
std::unexpected<Error> explainedBy(const std::optional<QString>& warning, const Error& error)
{
    return warning ? failure(*warning, u"The part that was read cannot be used."_s) : std::unexpected(error);
}

Result<std::shared_ptr<Log>> readText(Input input, bool mayLackCode)
{
    auto log = std::make_shared<Log>(input.name, std::move(input.text.bytes));
    unwrap(log->text);
    separateWriters(log->text);
    if (restoreLineBreaks(log->text))
        log->readerMessages.push_back(
            {.level = Level::Note,
             .text = u"The log had lost its line breaks. Line numbers count the restored lines."_s});

    constexpr double parsingShare = 0.8;
    parseLogText(*log, stepOf(input.progress, 0, parsingShare));
    decodeHexDumps(*log, input.decoding, stepOf(input.progress, parsingShare, 1));
    if (!input.progress(1))
        return cancellation();
    if (log->benchmarks.empty() && !(mayLackCode && looksLikeHotSpotLog(QByteArrayView(log->text))))
        return std::unexpected(whyNoBenchmarks(QByteArrayView(log->text)));
    return log;
}

Result<std::shared_ptr<Log>> openText(Input input)
{
    return readText(std::move(input), false);
}

/// Each fork overwrites the files of the one before, so the last is tried first.
Result<void> giveToItsFork(Log& log, const std::function<Result<void>(Report&)>& give)
{
    std::optional<QString> misfit;
    for (Benchmark& benchmark : log.benchmarks | std::views::reverse) {
        for (Fork& fork : benchmark.forks | std::views::reverse) {
            if (!fork.report)
                continue;
            const auto given = give(*fork.report);
            if (given)
                return {};
            misfit = misfit.value_or(given.error().cause);
        }
    }
    return failure(u"It is not from the run in %1: %2."_s.arg(
                       QFileInfo(log.name).fileName(),
                       misfit.value_or(u"the log has no report of perfasm, and no JFR file was added"_s)),
                   u"Each fork and each run overwrites the saved files of the one before."_s);
}

Result<void> addHotSpotLog(Log& run, Input input)
{
    return openSavedLog(std::move(input)).and_then([&run](const LogPtr& saved) {
        run.hasHex = run.hasHex || saved->hasHex;
        return giveToItsFork(run, [&saved](Report& report) { return addMethods(report, saved); });
    });
}

Result<void> addSamples(Log& run, Input input)
{
    const PerfSamples samples = parseSamples(QByteArrayView(std::exchange(input.text.bytes, {})));
    return giveToItsFork(run, [&samples](Report& report) { return applySamples(report, samples); });
}

/// A JFR file makes the report that a HotSpot log joins, and perf's samples need that log's code to land on. Any other
/// text may hold JMH's output.
constexpr std::array inputFormats{
    InputFormat{.recognises = looksLikeJfr, .open = openJfr, .addTo = addJfr},
    InputFormat{.recognises = looksLikeHotSpotLog, .open = openText, .addTo = addHotSpotLog},
    InputFormat{.recognises = looksLikeSamples, .addTo = addSamples},
    InputFormat{.recognises = looksLikeJmhResults, .open = openJmhResults},
    InputFormat{.recognises = [](std::string_view) { return true; }, .open = openText},
};

} // namespace

const InputFormat* formatOfText(std::string_view text)
{
    return std::ranges::find_if(inputFormats, [text](const InputFormat& format) { return format.recognises(text); });
}

const InputFormat* formatOfFile(const QString& path)
{
    return formatOfText(QByteArrayView(peekText(path).value_or(QByteArray())));
}

Result<std::shared_ptr<Log>> openAsLog(Input input)
{
    const auto open = formatOfText(QByteArrayView(input.text.bytes))->open;
    if (!open)
        return failure(u"It holds the samples of savePerf, but no code."_s,
                       u"Open the console output of its run, and add this file to that (--with)."_s);
    const std::optional<QString> warning = input.text.warning;
    const auto log = open(std::move(input));
    if (!log)
        return explainedBy(warning, log.error());
    if (warning)
        (*log)->readerMessages.insert((*log)->readerMessages.begin(), Message{.text = *warning});
    return log;
}

Result<void> addToLog(Log& log, Input input)
{
    const QString name = input.name;
    const std::optional<QString> warning = input.text.warning;
    const auto addTo = formatOfText(QByteArrayView(input.text.bytes))->addTo;
    const auto added = addTo ? addTo(log, std::move(input))
                             : failure(u"It is no JFR file, and the file of neither saveLog nor savePerf."_s);
    if (!added)
        return explainedBy(warning, added.error());
    if (warning)
        log.readerMessages.push_back({.text = Error{.file = name, .cause = *warning}.text()});
    log.readerMessages.push_back({.level = Level::Note, .text = u"Read together with %1."_s.arg(printable(name))});
    return {};
}

Result<std::shared_ptr<Log>> openSavedLog(Input input)
{
    return readText(std::move(input), true);
}

} // namespace asmheat
