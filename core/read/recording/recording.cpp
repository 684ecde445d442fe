#include "core/read/recording/recording.h"

#include "core/read/formats.h"
#include "core/read/saved/samples.h"
#include "core/read/saved/saved_log.h"
#include "core/read/text/source.h"
#include "core/support/text.h"

#include <set>

namespace asmheat {

namespace {

Result<std::shared_ptr<Log>> openEntry(const QString& name, const QString& path, const EntryReader& read,
                                       const DecodeOptions& decoding, const Progress& progress)
{
    return read(path)
        .and_then([&](QByteArray bytes) -> Result<FileText> {
            // Its size would not count towards the limit.
            if (compressionOf(bytes))
                return std::unexpected(Error{.cause = u"It is damaged: %1 is no text."_s.arg(path)});
            return decodeText(std::move(bytes));
        })
        .and_then([&](FileText text) { return openAsLog(name, std::move(text), decoding, progress); });
}

auto completionOf(const Manifest::ForkFiles& files, const EntryReader& read, const DecodeOptions& decoding)
{
    return [=](const Report& printed) {
        auto report = withSavedFiles(printed, files, read, decoding);
        if (report)
            return std::move(*report);
        Report warned = printed;
        warned.warnings.push_back(
            {.line = printed.line,
             .text = u"The saved files of this fork cannot be read, so part of its heat is missing. "_s +
                     report.error().text()});
        return warned;
    };
}

} // namespace

std::optional<std::pair<int, int>> indicesOfFork(const Log& log, const Manifest::ForkFiles& files)
{
    int headers = 0;
    for (const int index : indicesOf(log.benchmarks)) {
        const Benchmark& benchmark = log.benchmarks[index];
        if (benchmark.name.isEmpty() || ++headers != files.benchmark)
            continue;
        const auto fork = std::ranges::find(benchmark.forks, files.fork, &Fork::number);
        if (fork != benchmark.forks.end() && fork->report && fork->report->capture == Capture::Processed)
            return std::pair(index, static_cast<int>(fork - benchmark.forks.begin()));
    }
    return std::nullopt;
}

Result<Report> withSavedFiles(Report report, const Manifest::ForkFiles& files, const EntryReader& read,
                              const DecodeOptions& decoding)
{
    const auto misfit = [](const QString& path) {
        return [path](const Error& error) {
            return Error{.cause = u"%1 is not of its fork: %2."_s.arg(path, error.cause)};
        };
    };
    return openEntry(files.hotSpotLog, files.hotSpotLog, read, decoding, ignoreProgress)
        .and_then(
            [&](const LogPtr& saved) { return addMethods(report, saved).transform_error(misfit(files.hotSpotLog)); })
        .and_then([&] { return read(files.samples); })
        .and_then([&](const QByteArray& text) {
            return applySamples(report, parseSamples(QByteArrayView(text))).transform_error(misfit(files.samples));
        })
        .transform([&report] {
            settleRecoveredCode(report);
            return std::move(report);
        });
}

Result<std::shared_ptr<Log>> openRecording(const QString& name, const EntryReader& read, const LoadOptions& options,
                                           const Progress& progress)
{
    const auto manifest = read(Manifest::fileName).and_then(manifestFromJson);
    const auto opened = manifest.and_then(
        [&](const Manifest& each) { return openEntry(name, each.console, read, options.decoding, progress); });
    if (!opened)
        return opened;
    Log& log = **opened;
    log.recipe = manifest->recipe;
    log.recordedAt = manifest->time;

    // A file that is named twice would count once towards the limit.
    std::set<QString> named;
    const auto namedTwice = std::unexpected(Error{.cause = u"Its recording.json is damaged: it names a file twice."_s});
    for (const Manifest::Source& source : manifest->sources) {
        const auto text = named.insert(source.path).second ? read(source.path) : namedTwice;
        if (!text)
            return std::unexpected(text.error());
        log.sources.push_back({source.path, *text, source.mayBeEdited});
    }
    for (const Manifest::ForkFiles& files : manifest->forks) {
        if (!named.insert(files.hotSpotLog).second || !named.insert(files.samples).second)
            return namedTwice;
        const auto indices = indicesOfFork(log, files);
        if (!indices)
            continue;
        Fork& fork = log.benchmarks[indices->first].forks[indices->second];
        if (!options.readsEveryFork)
            fork.withSavedFiles = completionOf(files, read, options.decoding);
        else if (auto report = withSavedFiles(*fork.report, files, read, options.decoding))
            fork.report = std::move(*report);
        else
            return std::unexpected(report.error());
    }
    return opened;
}

} // namespace asmheat
