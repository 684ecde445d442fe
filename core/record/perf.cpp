#include "core/record/perf.h"

#include "core/support/files.h"
#include "core/support/scan.h"
#include "core/support/text.h"

#include <QStandardPaths>
#include <QTemporaryDir>

#include <set>

namespace asmheat {
namespace {

/// The events that samples came of, in a shell that counts for a few milliseconds. The error is what perf printed.
std::expected<QByteArray, QByteArray> trialOf(const QString& events, const StopCheck& isStopped)
{
    const QTemporaryDir scratch;
    const QString data = scratch.filePath(u"trial.data"_s);
    const ChildResult counted =
        runChild({u"perf"_s, u"stat"_s, u"--event"_s, events, u"--log-fd"_s, u"2"_s, u"true"_s}, {}, isStopped);
    if (counted.status != 0 || counted.output.contains("<not supported>"))
        return std::unexpected(counted.output);
    // Some virtual machines can count, but not sample.
    const ChildResult sampled =
        runChild(perfRecording(events, data) +
                     QStringList{u"sh"_s, u"-c"_s, u"i=0; while [ $i -lt 30000 ]; do i=$((i+1)); done"_s},
                 {}, isStopped);
    if (sampled.status != 0)
        return std::unexpected(sampled.output);
    return runChild({u"perf"_s, u"script"_s, u"--fields"_s, u"event"_s, u"--input"_s, data}, {}, isStopped).output;
}

Error whyPerfFails(const QString& events, const QByteArray& output)
{
    if (output.contains("perf_event_paranoid") || output.contains("ermission"))
        return {
            .cause = u"The system does not let perf sample %1, and kernel.perf_event_paranoid is %2."_s.arg(
                events, QString::fromUtf8(contentsOf(u"/proc/sys/kernel/perf_event_paranoid"_s).trimmed())),
            .remedy =
                u"Leave out --events, or allow it: sudo sysctl kernel.perf_event_paranoid=1. A container also needs --cap-add PERFMON."_s};
    return {.cause = u"perf cannot sample all of %1 on this machine."_s.arg(events),
            .remedy = u"Leave out --events, or choose from those that perf list gives."_s};
}

/// perf's clock for hardware events cannot be the one that JFR files go by.
double secondsOfMonotonicClock(std::chrono::nanoseconds sinceEpoch)
{
    using namespace std::chrono;
    return duration<double>(sinceEpoch - system_clock::now().time_since_epoch() +
                            steady_clock::now().time_since_epoch())
        .count();
}

} // namespace

Result<QString> eventsForPerf(const QString& asked, const StopCheck& isStopped)
{
    const bool hasPerf = !QStandardPaths::findExecutable(u"perf"_s).isEmpty();
    // That is what async-profiler samples anyway.
    if (asked == "cpu-clock"_L1 || (asked.isEmpty() && !hasPerf))
        return QString();
    if (!hasPerf)
        return failure(
            u"The events %1 need perf, and there is none in PATH."_s.arg(asked),
            u"Leave them out, or install it: sudo apt install linux-perf; on Ubuntu, sudo apt install linux-tools-$(uname -r)"_s);
    const QString events = asked.isEmpty() ? u"cycles,instructions"_s : asked;
    const auto sampled = trialOf(events, isStopped);
    if (asked.isEmpty())
        return sampled && sampled->contains("cycles") && sampled->contains("instructions") ? events : QString();
    if (!sampled)
        return std::unexpected(whyPerfFails(events, sampled.error()));
    return events;
}

QStringList perfRecording(const QString& events, const QString& data)
{
    // The rate shares no beat with async-profiler's.
    return u"perf record --quiet --no-buildid --no-buildid-cache --no-bpf-event --clockid monotonic --freq 997 --event"_s
               .split(u' ') +
           QStringList{events, u"--output"_s, data, u"--"_s};
}

std::vector<Samples::Counter> countersIn(const QString& data, const Samples& samples)
{
    std::set<std::int64_t> threads;
    for (const Samples::Thread& thread : samples.threads) {
        if (thread.role == Samples::Role::Benchmark)
            threads.insert(thread.id);
    }
    const double start = secondsOfMonotonicClock(samples.start);
    std::map<std::string, Samples::Counter, std::less<>> counters;

    // 14357 1290.059791: cpu-clock:u: 7ff2a4efb189
    const QByteArray script =
        runChild({u"perf"_s, u"script"_s, u"--fields"_s, u"tid,time,event,ip"_s, u"--input"_s, data}).output;
    for (std::string_view rest = QByteArrayView(script); !rest.empty();) {
        std::string_view line = takeLine(rest);
        const auto thread = leadingInteger<std::int64_t>(takeWord(line));
        std::string_view word = takeWord(line);
        const auto time = takeDecimal(word);
        const std::string_view event = before(takeWord(line), ":");
        word = takeWord(line);
        const auto address = takeInteger<Address>(word, 16);
        if (!thread || !time || !address)
            continue;
        Samples::Counter& counter = counters.try_emplace(std::string(event), toText(event)).first->second;
        if (threads.contains(*thread) && time->value >= start && time->value <= start + samples.seconds)
            ++counter.samplesAt[*address];
    }
    return counters | std::views::values | std::ranges::to<std::vector>();
}

} // namespace asmheat
