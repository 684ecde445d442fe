#include "core/read/load.h"

#include "core/read/formats.h"
#include "core/read/recording/archive.h"
#include "core/read/saved/saved_log.h"
#include "core/read/text/source.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>
#include <QFileInfo>
#include <QTemporaryFile>

namespace asmheat {

namespace {

std::unexpected<Error> namingFile(const QString& name, Error error)
{
    error.file = name;
    return std::unexpected(std::move(error));
}

/// Where the log says that they were saved, or under that name beside the log, compressed or not.
QStringList filesNamedIn(const LogPtr& log)
{
    QStringList named;
    for (const ForkRef& fork : forksOf(log))
        named << fork.report().savedPaths;
    for (const Benchmark& benchmark : log->benchmarks) {
        if (!benchmark.jfrPath.isEmpty() && !benchmark.setup.isProfiled)
            named << benchmark.jfrPath;
    }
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

Result<LogPtr> addSavedFiles(const std::shared_ptr<Log>& log, const QStringList& named, const LoadOptions& options,
                             const Progress& progress)
{
    log->sourcePlaces = options.sourcePlaces;
    QStringList paths;
    for (const auto all = options.savedFiles + options.likelyFiles + named; const QString& path : all) {
        if (!isOneOfFiles(path, paths))
            paths << path;
    }
    std::ranges::stable_sort(paths, {}, formatOfFile);
    for (const QString& path : std::as_const(paths)) {
        const auto taken =
            readBytes(path, progress)
                .and_then([&](QByteArray bytes) { return decodeText(std::move(bytes), progress); })
                .and_then([&](FileText text) {
                    return addToLog(*log, {path, std::move(text), options.decoding, progress, options.slice});
                });
        if (!taken && options.savedFiles.contains(path))
            return namingFile(path, taken.error());
        if (taken)
            log->savedFiles << path;
        else
            log->readerMessages.push_back({.text = namingFile(path, taken.error()).error().text()});
    }
    if (options.slice.limitsSamples() && !log->slice)
        return failureIn(
            log->name,
            u"Only a program's recording, or a JFR file without JMH's output, can be limited to a time or a thread."_s);
    for (Benchmark& benchmark : log->benchmarks) {
        for (Fork& fork : benchmark.forks) {
            if (fork.report && fork.report->savedLog)
                settleRecoveredCode(*fork.report);
        }
    }
    return log;
}

/// What its log says of other files is not followed: they were those of the machine that it came from.
Result<LogPtr> loadArchive(const QString& name, const QString& path, const LoadOptions& options,
                           const Progress& progress)
{
    const auto log = openArchivedLog(name, path, options, progress);
    const auto hasOwnFiles = [](const Benchmark& each) { return std::ranges::any_of(each.forks, &Fork::hasStacks); };
    if (log && (*log)->recipe && !options.savedFiles.isEmpty() && std::ranges::any_of((*log)->benchmarks, hasOwnFiles))
        return failureIn(name, u"It is a recording, which has its samples and its code, and takes no other file."_s);
    return log ? addSavedFiles(*log, {}, options, progress) : namingFile(name, log.error());
}

} // namespace

Result<LogPtr> loadLog(const QString& path, const LoadOptions& options, const Progress& progress)
{
    constexpr double readingShare = 0.3;
    if (path != standardInput && looksLikeArchive(peekText(path).value_or(QByteArray())))
        return loadArchive(path, path, options, progress);
    const QString name = path == standardInput ? u"standard input"_s : path;
    auto bytes = readBytes(path, stepOf(progress, 0, readingShare));
    if (!bytes)
        return namingFile(name, bytes.error());
    return parseLog(name, std::move(*bytes), options, stepOf(progress, readingShare, 1));
}

Result<LogPtr> parseLog(const QString& name, QByteArray bytes, const LoadOptions& options, const Progress& progress)
{
    if (looksLikeArchive(bytes)) {
        QTemporaryFile file; // An archive is read out of order, which a pipe does not allow.
        if (!file.open() || file.write(bytes) != bytes.size() || !file.flush())
            return failureIn(name, u"It cannot be copied to a temporary file: %1."_s.arg(file.errorString()));
        return loadArchive(name, file.fileName(), options, progress);
    }
    const auto log = decodeText(std::move(bytes), progress).and_then([&](FileText text) {
        return openAsLog({name, std::move(text), options.decoding, progress, options.slice});
    });
    return log ? addSavedFiles(*log, filesNamedIn(*log), options, progress) : namingFile(name, log.error());
}

bool isSavedFile(const QString& path)
{
    return formatOfFile(path)->addTo != nullptr;
}

} // namespace asmheat
