#include "core/read/jfr/jfr_log.h"

#include "core/read/jfr/heat.h"
#include "core/read/jfr/program.h"
#include "core/read/jfr/weighing.h"
#include "core/read/jmh/log_parser.h"
#include "core/read/saved/saved_log.h"
#include "core/support/text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace asmheat {

namespace {

Result<Report> reportOfJfr(const Input& input)
{
    auto events = readJfrEvents(QByteArrayView(input.text.bytes), input.progress);
    if (!events)
        return std::unexpected(events.error());
    Report report{.line = 1};
    if (events->isCut)
        report.warnings.push_back(
            {.text = u"The JFR file is cut short. Only its whole chunks were read, which cover %1 s."_s.arg(
                 fixed(events->seconds, 1))});
    report.samples = std::make_shared<const Samples>(weighed(std::move(*events), input.slice));
    if (input.slice.limitsSamples() && std::ranges::none_of(report.samples->all, isTimed))
        return std::unexpected(emptySlice(*report.samples));
    if (std::ranges::none_of(report.samples->all, isTimed))
        return failure(
            report.samples->isOfBenchmark() ? u"The JFR file has no samples of what JMH times."_s
                                            : u"The JFR file has no samples of running Java code."_s,
            u"Record for longer, with async-profiler's event=cpu or Flight Recorder's jdk.ExecutionSample."_s);
    const QString& flags = report.samples->jvm.flags;
    if (report.samples->isOfBenchmark() && (flags.contains("-XX:StartFlightRecording"_L1) ||
                                            flags.contains(QRegularExpression(uR"(-agentpath:\S*=(\S*,)?start\b)"_s))))
        report.warnings.push_back(
            {.text =
                 u"The recording began with the JVM, so its samples include the warm-up. JMH's -prof async and -prof jfr leave that out."_s});
    layHeat(report, isTimed);
    return report;
}

/// What the recording says of the benchmark or the program that ran.
Benchmark benchmarkIn(const Samples& samples)
{
    for (const Samples::Sample& sample : samples.all | std::views::filter(isTimed)) {
        const StackId harness = samples.stacks.find(
            sample.stack, [](const SampledFrame& frame) { return frame.method.isGeneratedByJmh(); });
        if (!harness)
            continue;
        const Method& loop = samples.stacks.innermost(*harness).method;
        const QString& thread = samples.threads[sample.thread].name;
        Benchmark benchmark{.line = 1, .setup = setupOf(samples.jvm)};
        benchmark.name = thread.contains("-jmh-worker-"_L1)
                             ? thread.section(u"-jmh-worker-"_s, 0, 0)
                             : QString(loop.benchmarkMethod().name()).replace("::"_L1, "."_L1);
        for (const Mode mode : {Mode::Throughput, Mode::AverageTime, Mode::SampleTime, Mode::SingleShot}) {
            if (loop.name().endsWith(u"_%1_jmhStub"_s.arg(nameOf(mode))))
                benchmark.setup.mode = mode;
        }
        return benchmark;
    }
    return benchmarkOf(programOf(samples));
}

void becomeLogOf(Log& log, Report report, const Slice& slice)
{
    log.slice = slice;
    const Samples& samples = *report.samples;
    log.text = u"# JFR file of %1, %2 s\n# Process: %3\n# VM version: %4\n# VM options: %5\n# Command: %6\n"_s
                   .arg(samples.recorder, fixed(samples.seconds, 1),
                        samples.jvm.process ? QString::number(*samples.jvm.process) : QString(), samples.jvm.version,
                        samples.jvm.flags, samples.jvm.command)
                   .toUtf8();
    log.benchmarks = {benchmarkIn(samples)};
    log.benchmarks.front().forks.push_back({.number = 1, .line = 1, .report = std::move(report)});
}

/// Empty where the console could be of that JVM.
QString whyNotOf(const Benchmark& printed, const Benchmark& recorded, const JvmIdentity& jvm)
{
    const Setup& setup = printed.setup;
    if (printed.name != recorded.name || (setup.mode && recorded.setup.mode && setup.mode != recorded.setup.mode))
        return u"it is of %1"_s.arg(
            dotted({recorded.name.isEmpty() ? u"no benchmark"_s : recorded.name, modeText(recorded)}));
    if (setup.vmVersion.contains(u',') && !setup.vmVersion.contains(jvm.version))
        return u"its JVM is version %1"_s.arg(jvm.version);
    for (const auto all = setup.vmOptions.split(u' '); const QString& flag : all) {
        if (flag.startsWith(u'-') && !jvm.flags.isEmpty() && !jvm.flags.contains(flag))
            return u"its JVM ran without %1"_s.arg(flag);
    }
    return {};
}

Result<Benchmark*> benchmarkOfJfr(Log& run, const Samples& samples, const QString& path)
{
    const Benchmark recorded = benchmarkIn(samples);
    std::vector<Benchmark*> fitting;
    QString reason;
    for (Benchmark& benchmark : run.benchmarks) {
        if (const QString own = whyNotOf(benchmark, recorded, samples.jvm); own.isEmpty())
            fitting.push_back(&benchmark);
        else if (reason.isEmpty() || benchmark.name == recorded.name)
            reason = own;
    }
    const QString name = QFileInfo(run.name).fileName();
    if (fitting.empty())
        return failure(u"It is not from the run in %1: %2."_s.arg(name, reason),
                       u"Add the JFR file of that run, or open this one by itself."_s);
    // A recording does not know its parameters, but JMH names its folder after them.
    const int candidates = countOf(fitting);
    if (candidates > 1)
        std::erase_if(fitting,
                      [folder = QFileInfo(path).absoluteFilePath().section(u'/', -2, -2)](const Benchmark* each) {
                          return each->jfrPath.isEmpty() || each->jfrPath.section(u'/', -2, -2) != folder;
                      });
    if (fitting.size() != 1)
        return failure(u"It could be of any of %1 in %2."_s.arg(counted(candidates, u"benchmark"), name),
                       u"Leave it in the folder that JMH wrote it to, whose name has the parameters."_s);
    return fitting.front();
}

/// Each fork overwrites the file of the one before, so the files are of the last forks, in the order of their starts.
Result<void> giveToLastForks(Benchmark& benchmark, Report added)
{
    const JvmIdentity jvm = added.samples->jvm;
    std::vector<Report> reports{std::move(added)};
    for (const Fork& fork : benchmark.forks) {
        if (fork.report && !fork.report->samples)
            return failure(u"The run has a report of perfasm, whose heat it cannot join."_s,
                           u"Open the JFR file by itself."_s);
        if (fork.report &&
            (fork.report->samples->jvm.process != jvm.process || fork.report->samples->jvm.startTime != jvm.startTime))
            reports.push_back(*fork.report);
    }
    if (reports.size() > benchmark.forks.size())
        return failure(
            u"It is of another JVM: %1 has only %2."_s.arg(benchmark.name, counted(countOf(benchmark.forks), u"fork")),
            u"Open it by itself."_s);
    std::ranges::sort(reports, std::greater(), [](const Report& report) { return report.samples->jvm.startTime; });
    for (auto [fork, report] : std::views::zip(benchmark.forks | std::views::reverse, reports)) {
        report.line = fork.line;
        fork.report = std::move(report);
    }
    return {};
}

/// The HotSpot log that was opened becomes the saved log of the samples.
Result<void> addToHotSpotLog(Log& log, Report report, const Slice& slice)
{
    const auto saved =
        std::make_shared<Log>(log.name, log.text, log.buffers, log.hasHex, QStringList(), log.benchmarks);
    if (const auto added = addMethods(report, saved); !added)
        return failure(u"It is of another JVM than %1: %2."_s.arg(QFileInfo(log.name).fileName(), added.error().cause));
    becomeLogOf(log, std::move(report), slice);
    return {};
}

} // namespace

Result<std::shared_ptr<Log>> openJfr(Input input)
{
    return reportOfJfr(input).transform([&input](Report report) {
        auto log = std::make_shared<Log>(std::move(input.name));
        becomeLogOf(*log, std::move(report), input.slice);
        return log;
    });
}

Result<void> addJfr(Log& run, Input input)
{
    auto report = reportOfJfr(input);
    input.text.bytes.clear();
    if (!report)
        return std::unexpected(report.error());
    if (looksLikeHotSpotLog(QByteArrayView(run.text)))
        return addToHotSpotLog(run, std::move(*report), input.slice);
    return benchmarkOfJfr(run, *report->samples, input.name).and_then([&report](Benchmark* benchmark) {
        return giveToLastForks(*benchmark, std::move(*report));
    });
}

} // namespace asmheat
