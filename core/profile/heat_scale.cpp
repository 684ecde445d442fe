#include "core/profile/heat_scale.h"

#include "core/support/text.h"

#include <algorithm>
#include <array>

namespace asmheat {

namespace {

std::optional<double> nanosecondsIn(QStringView unit)
{
    using Entry = std::pair<QStringView, double>;
    static constexpr std::array units{Entry{u"ns", 1},       Entry{u"us", 1e3},   Entry{u"ms", 1e6},
                                      Entry{u"s", 1e9},      Entry{u"min", 6e10}, Entry{u"hr", 3.6e12},
                                      Entry{u"day", 8.64e13}};
    return valueAt(units, unit);
}

bool isCycles(const Event& event)
{
    return event.name.contains("cycles"_L1) && !event.name.contains("stall"_L1);
}

/// On a hybrid processor, perf names an event with its kind of core: `cpu_core/instructions/`.
QString coreOf(const Event& event)
{
    return event.name.left(event.name.indexOf(u'/') + 1);
}

bool measuresTime(const Event& event)
{
    return isCycles(event) || event.name.contains("-clock"_L1) ||
           event.name.startsWith("sampled"_L1, Qt::CaseInsensitive);
}

} // namespace

HeatScale::HeatScale(const Report& report, std::optional<double> nanosecondsPerOperation)
    : m_report(&report)
    , m_nanosecondsPerOperation(nanosecondsPerOperation)
    , m_cycles(indexWhere(report.events, isCycles))
    , m_instructions(indexWhere(report.events, [&](const Event& event) {
        return m_cycles && event.name.startsWith(coreOf(report.events[*m_cycles]) + "instructions"_L1);
    }))
{
    if (isOfProgram() && !report.events.empty())
        m_nanosecondsPerOperation = 1e9 * report.samples->secondsOfSample * report.events.front().weight.value_or(0);
}

HeatScale::HeatScale(const ForkRef& fork)
    : HeatScale(fork.report(), fork.fork().score.and_then([&fork](double score) {
        const auto& samples = fork.report().samples;
        return samples && !samples->coversTime() ? std::nullopt
                                                 : asmheat::nanosecondsPerOperation(fork.benchmark(), score);
    }))
{
    const Slice slice = fork.log->slice.value_or(Slice());
    m_isWholeProgram = fork.log->ending.value_or(Ending()).isComplete() && !slice.limitsSamples();
    if (const Setup& setup = fork.benchmark().setup; setup.mode == Mode::Throughput)
        m_threadsOfThroughput = setup.threads;
}

bool HeatScale::isComparableInTime(const HeatScale& other) const
{
    // More threads can give a higher throughput though each of their operations takes longer.
    if (m_threadsOfThroughput && other.m_threadsOfThroughput && m_threadsOfThroughput != other.m_threadsOfThroughput)
        return false;
    return nanoseconds(1) > 0 && other.nanoseconds(1) > 0 &&
           (isOfProgram() || other.isOfProgram() ? m_isWholeProgram && other.m_isWholeProgram : true);
}

std::optional<double> HeatScale::percent(double printed, int event) const
{
    if (event >= countOf(report().events))
        return std::nullopt;
    double whole = 100;
    if (report().counts == Counts::Raw)
        whole = report().events[event].weight.value_or(report().events[event].samples.value_or(0));
    else if (report().counts == Counts::Normalised)
        whole = valueOf(report().hottestRegions.total, event);
    return whole > 0 ? std::optional(printed * (100 / whole)) : std::nullopt;
}

std::optional<double> HeatScale::samples(double printed, int event) const
{
    if (report().counts == Counts::Raw)
        return printed;
    const auto share = percent(printed, event);
    if (!share)
        return std::nullopt;
    // A printed cell holds a sample at least, even if it says 0.00%.
    return report().events[event].samples.transform(
        [&share](std::int64_t all) { return std::max(1.0, *share / 100 * static_cast<double>(all)); });
}

std::optional<double> HeatScale::nanoseconds(double printed, int event) const
{
    const auto share = percent(printed, event);
    if (!share || !m_nanosecondsPerOperation || !measuresTime(report().events[event]))
        return std::nullopt;
    return *share / 100 * *m_nanosecondsPerOperation;
}

bool HeatScale::isOfTime() const
{
    return !report().events.empty() &&
           (report().events.front().name.isEmpty() || measuresTime(report().events.front()));
}

std::optional<double> HeatScale::cycleToInstructionShare(const Heat& heat) const
{
    // Below this, one sample more or less changes the ratio visibly.
    constexpr double leastPercent = 0.5;
    if (!m_cycles || !m_instructions)
        return std::nullopt;
    const double cycles = percent(valueOf(heat, *m_cycles), *m_cycles).value_or(0);
    const double instructions = percent(valueOf(heat, *m_instructions), *m_instructions).value_or(0);
    return cycles >= leastPercent && instructions >= leastPercent ? std::optional(cycles / instructions) : std::nullopt;
}

std::optional<double> nanosecondsInUnit(QStringView scoreUnit)
{
    const qsizetype slash = scoreUnit.indexOf(u'/');
    return nanosecondsIn(scoreUnit.startsWith(u"ops/") ? scoreUnit.mid(slash + 1) : scoreUnit.left(slash));
}

std::optional<double> nanosecondsPerOperation(const Benchmark& benchmark, double score)
{
    const Setup& setup = benchmark.setup;
    const auto period = nanosecondsInUnit(benchmark.unit);
    if (!setup.mode || setup.mode == Mode::SingleShot || setup.isGroup || score <= 0 || !period)
        return std::nullopt;
    if (setup.mode != Mode::Throughput)
        return score * *period;
    return setup.threads.transform([&](int threads) { return *period * threads / score; });
}

} // namespace asmheat
