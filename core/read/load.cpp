#include "core/read/load.h"

#include "core/profile/diagnose.h"
#include "core/read/hex/hex_dump.h"
#include "core/read/jmh/log_parser.h"
#include "core/read/saved/samples.h"
#include "core/read/saved/saved_log.h"
#include "core/read/text/collapsed.h"
#include "core/read/text/source.h"
#include "core/read/text/wrappers.h"
#include "core/support/files.h"
#include "core/support/scan.h"
#include "core/support/text.h"

#include <QDir>
#include <QFileInfo>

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
    if (looksLikeSamples(text))
        return {.cause = u"It holds the samples of savePerf, but no code."_s,
                .remedy = u"Open the console output of its run, and add this file to that (--with)."_s};
    return {.cause = u"It holds no JMH run, perfasm report or HotSpot assembly."_s,
            .remedy = u"Open the whole console output of a run with -prof perfasm."_s};
}

Result<std::shared_ptr<Log>> parseText(const QString& name, QByteArray text, const DecodeOptions& decoding,
                                       const Progress& progress)
{
    auto log = std::make_shared<Log>(Log{.name = name, .text = std::move(text)});
    unwrap(log->text);
    separateWriters(log->text);
    if (restoreLineBreaks(log->text))
        log->messages.push_back(
            {.level = Level::Note,
             .text = u"The log had lost its line breaks. Line numbers count the restored lines."_s});
    constexpr double parsingShare = 0.8;
    parseLogText(*log, stepOf(progress, 0, parsingShare));
    if (const auto decoded = decodeHexDumps(*log, decoding, stepOf(progress, parsingShare, 1)); !decoded)
        return failure(name, decoded.error());
    if (!progress(1))
        return failure(name, {.cause = u"Loading was cancelled."_s});
    if (log->benchmarks.empty())
        return failure(name, whyNoBenchmarks(QByteArrayView(log->text)));
    return log;
}

/// Each fork overwrites the files of the one before, so the last is tried first.
Result<void> giveToItsFork(Log& log, const std::function<Result<void>(Profile&)>& give)
{
    std::optional<Error> misfit;
    for (Benchmark& benchmark : log.benchmarks | std::views::reverse) {
        for (Fork& fork : benchmark.forks | std::views::reverse) {
            const auto given =
                fork.profile ? give(*fork.profile) : std::unexpected(Error{.cause = u"the log has no report"_s});
            if (given)
                return {};
            misfit = misfit.value_or(given.error());
        }
    }
    return std::unexpected(
        Error{.cause = u"It is not from the run in %1: %2."_s.arg(
                  QFileInfo(log.name).fileName(), misfit.value_or(Error{.cause = u"the log has no fork"_s}).cause),
              .remedy = u"Each fork and each run overwrites the saved files of the one before."_s});
}

Result<void> addSavedFile(Log& log, const QString& path, const DecodeOptions& decoding, const Progress& progress)
{
    auto text = readBytes(path, progress).and_then([&progress](QByteArray bytes) {
        return decodeText(std::move(bytes), progress);
    });
    if (!text)
        return std::unexpected(text.error());
    if (looksLikeSamples(QByteArrayView(*text)))
        return giveToItsFork(log, [samples = parseSamples(QByteArrayView(*text))](Profile& profile) {
            return applySamples(profile, samples);
        });
    if (!looksLikeHotSpotLog(QByteArrayView(*text)))
        return std::unexpected(Error{.cause = u"It is the file of neither saveLog nor savePerf."_s});
    return parseText(path, std::move(*text), decoding, progress).and_then([&log](const LogPtr& saved) {
        log.hasHex = log.hasHex || saved->hasHex;
        return giveToItsFork(log, [&saved](Profile& profile) { return addMethods(profile, saved); });
    });
}

/// Where the log says that they were saved, or under that name beside the log, compressed or not.
QStringList filesNamedIn(const LogPtr& log)
{
    QStringList named;
    for (const ForkRef& fork : forksOf(log))
        named << fork.profile().savedPaths;
    named.removeDuplicates();
    const QDir folder = QFileInfo(log->name).dir();
    QStringList found;
    for (const QString& path : std::as_const(named)) {
        QStringList candidates;
        for (const auto suffix : {""_L1, ".gz"_L1, ".xz"_L1, ".zst"_L1, ".bz2"_L1})
            candidates << folder.filePath(path + suffix)
                       << folder.filePath(QString(path).replace(u'\\', u'/').section(u'/', -1) + suffix);
        const auto file =
            std::ranges::find_if(candidates, [](const QString& each) { return kindOfFile(each) != FileKind::Other; });
        if (file != candidates.end())
            found << QDir::cleanPath(*file);
    }
    return found;
}

Result<void> addSavedFiles(const std::shared_ptr<Log>& log, const LoadOptions& options, const Progress& progress)
{
    QStringList paths;
    for (const auto all = options.savedFiles + options.likelyFiles + filesNamedIn(log); const QString& path : all) {
        if (!isOneOfFiles(path, paths))
            paths << path;
    }
    // The code comes first, for the samples to land on.
    std::ranges::stable_sort(paths, {}, kindOfFile);
    for (const QString& path : std::as_const(paths)) {
        const auto taken = addSavedFile(*log, path, options.decoding, progress);
        if (!taken && options.savedFiles.contains(path))
            return failure(path, taken.error());
        if (taken)
            log->savedFiles << path;
        log->messages.push_back(
            taken ? Message{.level = Level::Note, .text = u"Read together with %1."_s.arg(printable(path))}
                  : Message{.text = failure(path, taken.error()).error().text()});
    }
    for (Benchmark& benchmark : log->benchmarks) {
        for (Fork& fork : benchmark.forks) {
            if (fork.profile && fork.profile->savedLog)
                settleRecoveredCode(*fork.profile);
        }
    }
    return {};
}

} // namespace

Result<LogPtr> loadLog(const QString& path, const LoadOptions& options, const Progress& progress)
{
    constexpr double readingShare = 0.3;
    const QString name = path == standardInput ? u"standard input"_s : path;
    auto bytes = readBytes(path, stepOf(progress, 0, readingShare));
    if (!bytes)
        return failure(name, bytes.error());
    return parseLog(name, std::move(*bytes), options, stepOf(progress, readingShare, 1));
}

Result<LogPtr> parseLog(const QString& name, QByteArray bytes, const LoadOptions& options, const Progress& progress)
{
    auto text = decodeText(std::move(bytes), progress);
    if (!text)
        return failure(name, text.error());
    return parseText(name, std::move(*text), options.decoding, progress).and_then([&](const std::shared_ptr<Log>& log) {
        return addSavedFiles(log, options, progress).transform([&log] {
            std::ranges::move(diagnose(*log), std::back_inserter(log->messages));
            std::ranges::stable_sort(log->messages, {}, &Message::line);
            return LogPtr(log);
        });
    });
}

FileKind kindOfFile(const QString& path)
{
    const QByteArray head = peekText(path);
    if (looksLikeHotSpotLog(QByteArrayView(head)))
        return FileKind::HotSpotLog;
    return looksLikeSamples(QByteArrayView(head)) ? FileKind::Samples : FileKind::Other;
}

} // namespace asmheat
