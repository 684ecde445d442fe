#include "core/read/load.h"

#include "core/read/formats.h"
#include "core/read/saved/saved_log.h"
#include "core/read/text/source.h"
#include "core/support/files.h"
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

/// Of a file that is not whole, nothing can be said about what it lacks.
Error explainedBy(const std::optional<QString>& warning, Error error)
{
    if (warning)
        return {.cause = *warning, .remedy = u"The part that was read cannot be used."_s};
    return error;
}

Result<void> addSavedFile(Log& log, const QString& path, const DecodeOptions& decoding, const Progress& progress)
{
    return readBytes(path, progress)
        .and_then([&progress](QByteArray bytes) { return decodeText(std::move(bytes), progress); })
        .and_then([&](FileText text) -> Result<void> {
            const auto addTo = formatOfText(QByteArrayView(text.bytes))->addTo;
            const auto added =
                addTo ? addTo(log, {path, std::move(text.bytes), decoding, progress})
                      : std::unexpected(Error{.cause = u"It is the file of neither saveLog nor savePerf."_s});
            if (!added)
                return std::unexpected(explainedBy(text.warning, added.error()));
            if (text.warning)
                log.readerMessages.push_back({.text = Error{.file = path, .cause = *text.warning}.text()});
            return {};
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
        const auto file = std::ranges::find_if(candidates, [](const QString& candidate) {
            return isSavedFile(candidate) || !peekText(candidate); // A damaged one is to be reported.
        });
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
    std::ranges::stable_sort(paths, {}, formatOfFile);
    for (const QString& path : std::as_const(paths)) {
        const auto taken = addSavedFile(*log, path, options.decoding, progress);
        if (!taken && options.savedFiles.contains(path))
            return failure(path, taken.error());
        if (taken)
            log->savedFiles << path;
        log->readerMessages.push_back(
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
    const auto open = formatOfText(QByteArrayView(text->bytes))->open;
    if (!open)
        return failure(name, {.cause = u"It holds the samples of savePerf, but no code."_s,
                              .remedy = u"Open the console output of its run, and add this file to that (--with)."_s});
    const auto log = open({name, std::move(text->bytes), options.decoding, progress});
    if (!log)
        return failure(name, explainedBy(text->warning, log.error()));
    if (text->warning)
        (*log)->readerMessages.insert((*log)->readerMessages.begin(), Message{.text = *text->warning});
    return addSavedFiles(*log, options, progress).transform([&log] { return LogPtr(*log); });
}

bool isSavedFile(const QString& path)
{
    return formatOfFile(path)->addTo != nullptr;
}

} // namespace asmheat
