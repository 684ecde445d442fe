#pragma once

#include "core/model/open_forks.h"
#include "core/model/program.h"
#include "core/model/recipe.h"
#include "core/model/report.h"
#include "core/model/slice.h"

#include <QByteArray>
#include <QDateTime>
#include <QMap>

#include <memory>

namespace asmheat {

enum class Mode : std::uint8_t { Throughput, AverageTime, SampleTime, SingleShot };

/// JMH's short name, such as `thrpt`.
QStringView nameOf(Mode mode);

struct Score
{
    /// Absent for a score too small to print, such as `≈ 10⁻⁴`.
    std::optional<double> value;
    std::optional<double> error;
    /// The unit of the last printed digit.
    double resolution = 0;
    /// The value as printed.
    std::string_view text;
};

struct Fork
{
    /// Absent for a report that cannot be tied to a fork.
    std::optional<int> number;
    int line = 0;
    std::vector<Score> warmups;
    std::vector<Score> iterations;
    /// The mean of the iterations.
    std::optional<double> score;
    bool failed = false;
    /// As the console printed it. `ForkRef::report` adds what a recording has besides.
    std::optional<Report> report;
    /// Reads its saved files from its recording, which opens quickly by leaving that until the fork is looked at.
    std::function<Report(const Report&)> withSavedFiles;

    bool hasStacks() const { return !failed && report && (report->samples || report->awaitsSamples); }
};

struct Parameter
{
    QString name;
    QString value;

    bool operator==(const Parameter&) const = default;
};

/// What JMH reports beside the score: a figure of another profiler, or one method of a group.
struct SecondaryResult
{
    /// `gc.alloc.rate.norm`
    QString name;
    Score score;
    QString unit;
};

/// The header lines that describe how a benchmark ran. Each is empty where the log does not say.
struct Setup
{
    QString jmhVersion;
    QString vmVersion;
    QString vmInvoker;
    QString vmOptions;
    QString blackholeMode;
    std::optional<Mode> mode;
    std::optional<int> threads;
    /// Its threads run different methods (`@Group`), so the score is no single method's.
    bool isGroup = false;
    /// It ran in JMH's own JVM (`-f 0`).
    bool isUnforked = false;
    /// Its JVM said that it could not load hsdis.
    bool lacksDisassembler = false;
    /// JMH names perfasm, or one of its kin, among the profilers.
    bool isProfiled = false;
    /// JMH names async-profiler or Flight Recorder among them.
    bool writesJfr = false;
};

/// One run of JMH, or one pasted snippet. The benchmarks of a run are neighbours in their log.
struct Run
{
    /// From 1, in the file's order.
    int number = 1;
    /// The heading or sentence above it. Empty for none, and for the only run of a file.
    QString heading;
    bool isOneOfSeveral = false;
};

/// One `# Benchmark:` header with all that follows it, or a fragment that has no header.
struct Benchmark
{
    /// Empty for a fragment.
    QString name;
    /// The name in its `Result` lines or in JMH's measuring loop, which a fragment may still have.
    QString resultName;
    int line = 0;
    std::vector<Parameter> parameters;
    Setup setup;
    QString unit;
    std::optional<Score> score;
    std::vector<Fork> forks;
    /// JMH discards what they measure, so they are only counted.
    int warmupForks = 0;
    Run run;
    std::vector<SecondaryResult> secondaryResults;
    /// Where JMH says that its profiler wrote a JFR file. Empty for none.
    QString jfrPath;
    std::optional<Program> program;
};

// What identifies a benchmark and its fork, in notes and JSON as on screen.

/// `Equals.test`. Empty for a fragment that does not say.
QString classAndMethodOf(const Benchmark& benchmark);
/// `avgt`. Empty where the log does not say.
QString modeText(const Benchmark& benchmark);

/// `cmp=0.0 size=64`
QString parametersText(const Benchmark& benchmark);

/// JMH's number for it or, for a report that is tied to no fork, its position from 1.
int numberOfFork(const Benchmark& benchmark, int forkIndex);

/// A source file that came in one archive with the log.
struct KeptSource
{
    QString path;
    QByteArray text;
    /// It was newer than the jar, so the jar may have been built from other text.
    bool mayBeEdited = false;
};

/// Everything read from one file. It never changes once loaded, so any thread may share it.
struct Log
{
    /// What to call it in messages: the path as given, or a description.
    QString name;
    /// Clean UTF-8 lines. Every view in the model points into it, into `buffers`, or into a report's saved log.
    QByteArray text;
    /// The text of decoded instructions.
    std::vector<QByteArray> buffers;
    /// It, or a saved log of it, holds hex dumps.
    bool hasHex = false;

    /// The paths of the saved files that were taken in.
    QStringList savedFiles;
    std::vector<Benchmark> benchmarks;
    /// What the readers had to guess or leave out. `messagesOf` adds what the log's own figures give away.
    std::vector<Message> readerMessages;
    /// Of a recording.
    std::optional<Recipe> recipe;
    QDateTime recordedAt;
    std::vector<KeptSource> sources;
    /// By path, of all the project's sources and build files, kept or not.
    QMap<QString, QString> checksums;
    /// The folders and archives of sources that the user named.
    QStringList sourcePlaces;
    /// It is what JMH writes for `-rf json`.
    bool isJson = false;
    /// Of a program's recording, which also counts the JVMs that its slice leaves out.
    std::optional<Ending> ending;
    int foldedJvms = 0;
    /// Absent where it has no timeline.
    std::optional<Slice> slice;
    /// Summaries, which last as long as the log.
    Memo memo;
    mutable OpenForks openForks;
};

using LogPtr = std::shared_ptr<const Log>;

/// One fork of a log. It keeps alive the log, the fork's `report` and all that is in its `memo`.
class ForkRef
{
public:
    ForkRef() = default;
    ForkRef(LogPtr ofLog, int benchmark, int fork);

    const Benchmark& benchmark() const { return log->benchmarks[benchmarkIndex]; }
    const Fork& fork() const { return benchmark().forks[forkIndex]; }
    /// With what its saved files add. An empty one for a fork that has none.
    const Report& report() const;
    const Memo& memo() const;

    bool operator==(const ForkRef&) const = default;

    LogPtr log;
    int benchmarkIndex = 0;
    int forkIndex = 0;

private:
    void keepFor(const Report& report) const;

    std::shared_ptr<OpenForks::Open> m_open;
};

/// Each is made when it is reached, so that going through them keeps none open.
inline auto forksOf(const LogPtr& log)
{
    std::vector<std::pair<int, int>> indices;
    for (const int benchmark : indicesOf(log->benchmarks)) {
        for (const int fork : indicesOf(log->benchmarks[benchmark].forks))
            indices.emplace_back(benchmark, fork);
    }
    return std::move(indices) |
           std::views::transform([log](std::pair<int, int> at) { return ForkRef(log, at.first, at.second); });
}

} // namespace asmheat
