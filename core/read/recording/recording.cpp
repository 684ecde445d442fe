#include "core/read/recording/recording.h"

#include "core/read/formats.h"
#include "core/read/jfr/program.h"
#include "core/read/jfr/weighing.h"
#include "core/read/recording/counts.h"
#include "core/read/saved/samples.h"
#include "core/read/saved/saved_log.h"
#include "core/read/text/source.h"
#include "core/support/text.h"

namespace asmheat {
namespace {

Result<FileText> textOfEntries(const QStringList& paths, const EntryReader& read)
{
    QByteArray bytes;
    for (const QString& path : paths) {
        auto piece = read(path);
        if (!piece)
            return std::unexpected(piece.error());
        // Its size would not count towards the limit.
        if (isCompressed(*piece) || bytes.size() + piece->size() > largestLog)
            return failure(u"It is damaged: %1 is no text of a log."_s.arg(path));
        bytes += *piece;
    }
    return decodeText(std::move(bytes));
}

Result<JfrEvents> eventsOfEntry(const QString& path, const EntryReader& read)
{
    return read(path).and_then([](const QByteArray& bytes) { return readJfrEvents(QByteArrayView(bytes)); });
}

/// Reads one fork's files into its report.
struct ForkReader
{
    int format = 0;
    Manifest::ForkFiles files;
    EntryReader read;
    DecodeOptions decoding;
    Slice slice;
    bool isOfProgram = false;

    Report operator()(const Report& printed) const
    {
        Report report = printed;
        const auto added =
            format == 1 ? addCode(report).and_then([&] { return addPerfSamples(report); })
                        : addStacks(report).and_then([&] { return report.samples ? addCode(report) : Result<void>(); });
        if (added) {
            settleRecoveredCode(report);
            return report;
        }
        report = printed;
        report.damage = added.error();
        report.warnings.push_back(
            {.line = printed.line,
             .text = u"The saved files of this fork cannot be read, so its heat is missing, or part of it. "_s +
                     added.error().text()});
        return report;
    }

    static auto notOfItsFork(const QString& path)
    {
        return [path](const Error& error) {
            return Error{.cause = u"%1 is not of its fork: %2."_s.arg(path, error.cause)};
        };
    }

    Result<void> addCode(Report& report) const
    {
        return textOfEntries({files.hotSpotLog}, read)
            .and_then([this](FileText text) { return openSavedLog({files.hotSpotLog, std::move(text), decoding}); })
            .and_then([&](const LogPtr& saved) {
                return addMethods(report, saved).transform_error(notOfItsFork(files.hotSpotLog));
            });
    }

    Result<void> addPerfSamples(Report& report) const
    {
        return read(files.samples).and_then([&](const QByteArray& text) {
            return applySamples(report, parseSamples(QByteArrayView(text)))
                .transform_error(notOfItsFork(files.samples));
        });
    }

    Result<void> addStacks(Report& report) const
    {
        auto events = eventsOfEntry(files.samples, read);
        const auto counts = events.and_then(
            [this](const JfrEvents&) { return files.counts.isEmpty() ? QByteArray() : read(files.counts); });
        if (!counts)
            return std::unexpected(counts.error());

        if (events->isCut)
            report.warnings.push_back(
                {.line = report.line,
                 .text =
                     u"This JVM crashed or was killed, so its samples end at %1 s, and those of up to five more seconds are lost."_s
                         .arg(fixed(events->seconds, 1))});
        Samples samples = weighed(std::move(*events), slice, CutStacks::Mended);
        samples.counters = countersInText(QByteArrayView(*counts));
        report.awaitsSamples = false;
        report.lacksSamples = (!isOfProgram && !samples.isOfBenchmark()) || std::ranges::none_of(samples.all, isTimed);
        if (!report.lacksSamples)
            report.samples = std::make_shared<const Samples>(std::move(samples));
        return {};
    }
};

/// Null where the console output does not have it, as after a run that was cut off.
Fork* forkOfFiles(const std::vector<Benchmark*>& named, const Manifest::ForkFiles& files)
{
    if (files.benchmark < 1 || files.benchmark > countOf(named))
        return nullptr;
    std::vector<Fork>& forks = named[files.benchmark - 1]->forks;
    const auto fork = std::ranges::find(forks, files.fork, &Fork::number);
    return fork == forks.end() ? nullptr : &*fork;
}

bool namesAFileTwice(const Manifest& manifest)
{
    QStringList paths = mapped(manifest.sources, &KeptSource::path);
    for (const Manifest::ForkFiles& files : manifest.forks)
        paths << files.hotSpotLog << files.samples;
    return paths.removeDuplicates() > 0;
}

Result<void> addSources(Log& log, const Manifest& manifest, const EntryReader& read)
{
    qint64 size = 0;
    for (const KeptSource& source : manifest.sources) {
        const auto text = read(source.path);
        if (!text)
            return std::unexpected(text.error());
        size += text->size();
        if (size > largestLog)
            return failure(u"Its sources unpack to more than 2 GiB."_s);
        log.sources.push_back({source.path, *text, source.mayBeEdited});
    }
    return {};
}

/// Where no JVM has a sample in the slice, the reason tells of the first.
Result<void> checkSlice(const Log& log, const EntryReader& read)
{
    std::optional<Error> refusal;
    for (const int index : indicesOf(log.benchmarks)) {
        auto events = eventsOfEntry(Manifest::ForkFiles::of(index + 1, 1).samples, read);
        if (!events)
            return std::unexpected(events.error());
        const Samples samples = weighed(std::move(*events), log.slice.value_or(Slice()));
        if (std::ranges::any_of(samples.all, isTimed))
            return {};
        refusal = refusal.value_or(emptySlice(samples));
    }
    return std::unexpected(refusal.value_or(Error()));
}

Result<void> addPrograms(Log& log, const Manifest& manifest, const EntryReader& read, const LoadOptions& options)
{
    if (manifest.programs.empty())
        return failure(u"It is damaged: it names no JVM."_s);
    log.ending = manifest.ending;
    log.slice = options.slice;
    QHash<QString, int> namesakes;
    for (const Program& program : manifest.programs) {
        if (program.isBuildTool && !log.benchmarks.empty() && !options.slice.hasBuildTools)
            break;
        Benchmark& benchmark = log.benchmarks.emplace_back(benchmarkOf(program));
        if (const int count = ++namesakes[benchmark.name]; count > 1)
            benchmark.name += u" (%1)"_s.arg(count);
        Manifest::ForkFiles files = Manifest::ForkFiles::of(countOf(log.benchmarks), 1);
        files.counts.clear();
        benchmark.forks.push_back(
            {.number = 1,
             .line = 1,
             .report = Report{.line = 1, .awaitsSamples = true},
             .withSavedFiles = ForkReader{manifest.format, files, read, options.decoding, options.slice, true}});
    }
    log.foldedJvms = countOf(manifest.programs) - countOf(log.benchmarks);
    return options.slice.limitsSamples() ? checkSlice(log, read) : Result<void>();
}

} // namespace

Result<std::shared_ptr<Log>> openRecording(const QString& name, const QStringList& paths, const EntryReader& read,
                                           const LoadOptions& options, const Progress& progress)
{
    const auto manifest =
        read(Manifest::fileName).and_then([&paths](const QByteArray& bytes) { return manifestFromJson(bytes, paths); });
    if (!manifest)
        return std::unexpected(manifest.error());
    if (namesAFileTwice(*manifest))
        return failure(u"It is damaged: it names a file twice."_s);
    if (manifest->console.isEmpty())
        return failure(u"It is a recording that is cut short before the end of its first fork."_s);
    const auto opened = textOfEntries(manifest->console, read).and_then([&](FileText text) {
        return manifest->recipe.isProgram ? std::make_shared<Log>(name, std::move(text.bytes))
                                          : openAsLog({name, std::move(text), options.decoding, progress});
    });
    if (const auto added = opened.and_then([&](const auto& log) { return addSources(*log, *manifest, read); }); !added)
        return std::unexpected(added.error());

    Log& log = **opened;
    log.recipe = manifest->recipe;
    log.recordedAt = manifest->time;
    log.checksums = manifest->checksums;
    if (manifest->recipe.isProgram)
        return addPrograms(log, *manifest, read, options).transform([&opened] { return *opened; });
    if (manifest->console.front().startsWith(Manifest::consolePieces))
        log.readerMessages.push_back(
            {.text = u"The recording is unfinished, or cut short. It has the forks that had ended by then."_s});

    std::vector<Benchmark*> named;
    for (Benchmark& benchmark : log.benchmarks) {
        if (!benchmark.name.isEmpty())
            named.push_back(&benchmark);
    }
    for (const Manifest::ForkFiles& files : manifest->forks) {
        Fork* fork = forkOfFiles(named, files);
        if (fork && manifest->format > 1)
            fork->report = Report{.line = fork->line, .awaitsSamples = true};
        if (fork && fork->report && fork->report->capture == Capture::Processed)
            fork->withSavedFiles = ForkReader{manifest->format, files, read, options.decoding};
    }
    return opened;
}

} // namespace asmheat
