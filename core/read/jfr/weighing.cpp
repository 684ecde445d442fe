#include "core/read/jfr/weighing.h"

#include "core/read/jfr/cut_stacks.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

using Part = Samples::Part;
using Role = Samples::Role;

bool isJavaFrame(const SampledFrame& frame)
{
    return frame.method.isJava();
}

bool isFrameOfJmh(const SampledFrame& frame)
{
    return frame.method.isGeneratedByJmh();
}

bool isMeasuringLoop(const Method& method)
{
    return method.name().endsWith("_jmhStub"_L1);
}

/// As opposed to the clock and the Blackhole, which JMH calls too.
bool isUsersCallee(const Method& method)
{
    return method.isJava() && !method.isOfPlatform();
}

/// Absent between iterations, where a thread of the benchmark does neither.
std::optional<Part> partOfStack(const StackTable<SampledFrame>& stacks, StackId stack)
{
    const StackId harness = stacks.find(stack, isFrameOfJmh);
    if (!harness) {
        // Unless it reaches the thread's start, the stack was cut short above JMH's frames.
        const auto startsThread = [](const SampledFrame& frame) {
            return frame.method.name() == "java.lang.Thread::run"_L1 ||
                   frame.method.name().startsWith("org.openjdk.jmh.runner."_L1);
        };
        return stacks.find(stack, startsThread) ? std::nullopt : std::optional(Part::Timed);
    }
    const Method& caller = stacks.innermost(*harness).method;
    const Method callee = calledByJmhIn(stacks, stack);
    if (isUsersCallee(callee) && callee.simpleName() != caller.benchmarkMethod().simpleName())
        return Part::Untimed;
    return isMeasuringLoop(caller) ? std::optional(Part::Timed) : std::nullopt;
}

bool doesInputOutput(const Method& method)
{
    return std::ranges::any_of(std::array{"sun.nio."_L1, "java.net."_L1, "java.io."_L1},
                               [&method](QLatin1StringView package) { return method.name().startsWith(package); });
}

bool waitsOnCondition(const SampledFrame& frame)
{
    return containsAny(frame.method.name(), {"pthread_cond_wait"_L1, "pthread_cond_timedwait"_L1});
}

/// What a thread that does not run is waiting for.
ThreadState waitInStack(const StackTable<SampledFrame>& stacks, StackId stack)
{
    const StackId java = stacks.find(stack, isJavaFrame);
    const Method method = java ? stacks.innermost(*java).method : Method();
    if (method.name().startsWith("java.lang.Thread::sleep"_L1))
        return ThreadState::Sleeping;
    if (method.name().endsWith("Unsafe::park"_L1))
        return ThreadState::Parked;
    if (method.name().startsWith("java.lang.Object::wait"_L1))
        return ThreadState::AwaitingNotify;
    for (StackId at = stack; at != java; at = stacks.outer(*at)) {
        const QString& function = stacks.innermost(*at).method.name();
        if (containsAny(function, {"Safepoint"_L1, "VMThread::"_L1}))
            return ThreadState::StoppedByJvm;
        if (containsAny(function,
                        {"ObjectMonitor::"_L1, "monitor_enter"_L1, "monitorenter"_L1, "complete_monitor_locking"_L1}))
            return ThreadState::Blocked;
    }
    return doesInputOutput(method) ? ThreadState::InputOutput : ThreadState::OtherWait;
}

/// `1000000` in nanoseconds, or `10 ms`.
std::optional<double> secondsInSetting(const QString& setting)
{
    static const QHash<QString, double> units{
        {QString(), 1e-9}, {u"ns"_s, 1e-9}, {u"us"_s, 1e-6}, {u"ms"_s, 1e-3}, {u"s"_s, 1}};
    const double seconds = setting.section(u' ', 0, 0).toDouble() * units.value(setting.section(u' ', 1));
    return seconds > 0 && std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
}

class Weigher
{
public:
    Weigher(JfrEvents events, Slice slice)
        : m_events(std::move(events))
        , m_slice(std::move(slice))
        , m_isOfAsyncProfiler(!m_events.asyncProfilerVersion.isEmpty())
    {
        // The samples are in the order of their clocks.
        const auto clocks = m_events.samples | std::views::keys | std::views::transform(&JfrEvents::Sample::clock);
        m_hasWall = std::ranges::contains(clocks, Clock::Wall);
        m_running = clocks.empty() ? Clock::Cpu : clocks.front();
        findRoles();
        m_timesOfThread.resize(m_events.threads.size());
        for (const auto& [sample, moments] : m_events.samples) {
            if (sample.clock == Clock::Cpu)
                appendTo(m_timesOfThread[sample.thread], moments | std::views::transform(&JfrEvents::Moment::time));
        }
        std::ranges::for_each(m_timesOfThread, std::ranges::sort);
        m_cpuInterval = cpuInterval();
        m_weightOfWall = weightOfWall();
    }

    Samples run(CutStacks cut) &&
    {
        std::vector<double> weightOfThread(m_samples.threads.size());
        std::vector<Samples::Sample> weighed;
        const std::vector<bool> isChosen = chosenThreads();
        const double seconds =
            std::min(m_slice.to.value_or(m_events.seconds), m_events.seconds) - m_slice.from.value_or(0);
        for (const auto& [event, moments] : m_events.samples) {
            Samples::Sample sample{
                .address = event.address, .stack = event.stack, .thread = event.thread, .state = stateOf(event)};
            const double weightOfOne = weightOf(event, sample.state);
            sample.moments.begin = countOf(m_samples.times);
            for (const auto [time, amount] : moments) {
                weightOfThread[event.thread] += weightOfOne * amount;
                if (sample.state == ThreadState::Running)
                    addActivity(m_samples.threads[event.thread], time, weightOfOne * amount);
                if (!m_slice.holds(time) || !isChosen[event.thread])
                    continue;
                sample.weight += weightOfOne * amount;
                sample.count += event.clock == Clock::Wall ? std::llround(amount) : 1;
                m_samples.times.push_back(time);
            }
            sample.moments.end = countOf(m_samples.times);
            if (sample.state == ThreadState::Running && seconds > 0)
                m_samples.threads[event.thread].cores += sample.weight * m_cpuInterval / seconds;
            if (sample.weight > 0)
                weighed.push_back(sample);
        }
        for (Samples::Sample sample :
             cut == CutStacks::Mended ? withCutStacksMended(weighed, m_events.stacks) : weighed) {
            if (const auto part = partOf(sample)) {
                sample.part = *part;
                m_samples.all.push_back(sample);
            }
        }
        halveWorkAroundTimestamps();
        apportionWorkWithoutJava();
        m_samples.coverage = coverageBy(weightOfThread);
        m_samples.event = eventName();
        m_samples.recorder =
            m_isOfAsyncProfiler ? u"async-profiler "_s + m_events.asyncProfilerVersion : u"Flight Recorder"_s;
        m_samples.start = m_events.start;
        m_samples.seconds = m_events.seconds;
        m_samples.secondsOfSample = m_cpuInterval;
        m_samples.jvm = m_events.jvm;
        m_samples.stacks = std::move(m_events.stacks);
        return std::move(m_samples);
    }

private:
    using Clock = JfrEvents::Clock;

    std::optional<double> setting(const QString& name) const { return secondsInSetting(m_events.settings.value(name)); }

    void findRoles()
    {
        const StackTable<SampledFrame>& stacks = m_events.stacks;
        m_samples.threads = m_events.threads;
        for (const JfrEvents::Sample& sample : m_events.samples | std::views::keys) {
            Samples::Thread& thread = m_samples.threads[sample.thread];
            if (thread.role != Role::Benchmark && stacks.find(sample.stack, isFrameOfJmh))
                thread.role = Role::Benchmark;
            else if (thread.role == Role::Jvm && stacks.find(sample.stack, isJavaFrame))
                thread.role = Role::Java;
        }
        m_isOfBenchmark = m_samples.isOfBenchmark();
    }

    std::vector<bool> chosenThreads() const
    {
        const bool isWholeName = std::ranges::contains(m_samples.threads, m_slice.thread, &Samples::Thread::name);
        const QRegularExpression part(QRegularExpression::escape(m_slice.thread).replace("\\*"_L1, ".*"_L1));
        return mapped(m_samples.threads, [&](const Samples::Thread& thread) {
            return isWholeName ? thread.name == m_slice.thread : thread.name.contains(part);
        });
    }

    void addActivity(Samples::Thread& thread, double time, double weight) const
    {
        const double step = m_events.seconds / Samples::timelineSteps;
        if (weight <= 0 || step <= 0)
            return;
        thread.activity.resize(Samples::timelineSteps);
        thread.activity[static_cast<int>(std::clamp(time / step, 0.0, Samples::timelineSteps - 1.0))] +=
            static_cast<float>(weight * m_cpuInterval / step);
    }

    QString eventName() const
    {
        const QString event = m_events.settings.value(u"event"_s);
        if (!m_isOfAsyncProfiler || event.isEmpty() ||
            QStringList{u"cpu"_s, u"itimer"_s, u"ctimer"_s, u"wall"_s}.contains(event))
            return m_isOfBenchmark && (m_hasWall || !m_isOfAsyncProfiler) ? u"wall-clock"_s : u"cpu-clock"_s;
        return event;
    }

    /// What one sample of running code stands for, in seconds.
    double cpuInterval() const
    {
        constexpr double longestTick = 0.01;
        if (!m_isOfAsyncProfiler)
            return setting(u"period"_s).value_or(0.02);
        if (m_running == Clock::Wall)
            return wallInterval();
        const double asked = setting(u"interval"_s).value_or(0.01);
        const bool countsTime = m_events.settings.value(u"event"_s).startsWith("cpu"_L1) ||
                                m_events.settings.value(u"engine"_s) != "perf_events"_L1;
        std::vector<double> gaps;
        for (const std::vector<double>& times : m_timesOfThread) {
            for (const auto [earlier, later] : times | std::views::pairwise)
                gaps.push_back(later - earlier);
        }
        if (gaps.empty() || (countsTime && m_events.settings.value(u"engine"_s) == "perf_events"_L1))
            return asked;
        // Without perf events, a timer fires only at the kernel's tick. A busy thread's samples show how often that is.
        const auto quartile = gaps.begin() + countOf(gaps) / 4;
        std::ranges::nth_element(gaps, quartile);
        return countsTime ? std::max(asked, std::min(*quartile, longestTick)) : std::max(*quartile, 1e-6);
    }

    double wallInterval() const
    {
        return setting(u"wall"_s).or_else([this] { return setting(u"interval"_s); }).value_or(0.05);
    }

    /// Where both clocks often saw the benchmark run, their counts give the ratio, even if it had to share a processor.
    double weightOfWall() const
    {
        constexpr double fewestToTell = 30;
        std::map<Clock, double> running;
        for (const auto& [sample, moments] : m_events.samples) {
            if (m_samples.threads[sample.thread].role == Role::Benchmark && stateOf(sample) == ThreadState::Running)
                running[sample.clock] += sumOf(moments, &JfrEvents::Moment::amount);
        }
        return running[Clock::Wall] >= fewestToTell && running[m_running] > 0
                   ? running[m_running] / running[Clock::Wall]
                   : wallInterval() / m_cpuInterval;
    }

    ThreadState stateOf(const JfrEvents::Sample& sample) const
    {
        // async-profiler calls a thread running once it is woken, though it may wait long for a processor.
        if (sample.state == ThreadState::OtherWait ||
            (sample.clock == Clock::Wall && m_events.stacks.find(sample.stack, waitsOnCondition)))
            return waitInStack(m_events.stacks, sample.stack);
        const bool waits = sample.clock == Clock::Native && sample.stack &&
                           doesInputOutput(m_events.stacks.innermost(*sample.stack).method);
        return waits ? ThreadState::InputOutput : sample.state;
    }

    /// Of an amount of one. Zero for what another clock has counted.
    double weightOf(const JfrEvents::Sample& sample, ThreadState state) const
    {
        switch (sample.clock) {
        case Clock::Cpu: return 1;
        case Clock::CpuTimer: return m_running == Clock::CpuTimer ? 1 / m_cpuInterval : 0;
        case Clock::Wall: return state != ThreadState::Running || m_running == Clock::Wall ? m_weightOfWall : 0;
        case Clock::Native:
            return state == ThreadState::Running && m_running == Clock::CpuTimer
                       ? 0
                       : setting(u"nativePeriod"_s).value_or(0.02) / m_cpuInterval;
        // async-profiler writes these for only some of the waits.
        case Clock::Duration: return m_isOfAsyncProfiler ? 0 : 1 / m_cpuInterval;
        }
        Q_UNREACHABLE_RETURN(0);
    }

    /// Absent for what is idle.
    std::optional<Part> partOf(const Samples::Sample& sample) const
    {
        const Role role = m_samples.threads[sample.thread].role;
        if (role == Role::Benchmark)
            return partOfStack(m_events.stacks, sample.stack);
        if (sample.state != ThreadState::Running)
            return std::nullopt;
        return (!m_isOfBenchmark && role == Role::Java) || !m_slice.thread.isEmpty() ? Part::Timed : Part::OtherThread;
    }

    /// With setup for each invocation, JMH times each call by itself. About half of its own loop then lies between the
    /// two readings of the clock.
    void halveWorkAroundTimestamps()
    {
        const StackTable<SampledFrame>& stacks = m_events.stacks;
        const auto isOfInvocation = [&stacks](const Samples::Sample& sample) {
            return sample.part == Part::Untimed &&
                   isMeasuringLoop(stacks.innermost(stacks.find(sample.stack, isFrameOfJmh).value_or(0)).method);
        };
        if (std::ranges::none_of(m_samples.all, isOfInvocation))
            return;
        for (Samples::Sample& sample : m_samples.all | std::views::filter(isTimed)) {
            if (stacks.find(sample.stack, isFrameOfJmh) && !isUsersCallee(calledByJmhIn(stacks, sample.stack)))
                sample.weight /= 2;
        }
    }

    /// A sample in the profiler's signal handler has no Java stack, and is as often of the setup as the others are.
    void apportionWorkWithoutJava()
    {
        const auto hasJava = [this](const Samples::Sample& sample) {
            return m_events.stacks.find(sample.stack, isJavaFrame).has_value();
        };
        std::map<Part, double> weights;
        for (const Samples::Sample& sample : m_samples.all | std::views::filter(hasJava))
            weights[sample.part] += sample.weight;
        if (weights[Part::Untimed] == 0 || weights[Part::Timed] == 0)
            return;
        for (Samples::Sample& sample : m_samples.all) {
            if (isTimed(sample) && !hasJava(sample))
                sample.weight *= weights[Part::Timed] / (weights[Part::Timed] + weights[Part::Untimed]);
        }
    }

    double coverageBy(const std::vector<double>& weightOfThread) const
    {
        double sampled = 0;
        double elapsed = 0;
        for (const auto& [thread, times, weight] :
             std::views::zip(m_samples.threads, m_timesOfThread, weightOfThread)) {
            if (thread.role == Role::Benchmark && !times.empty()) {
                sampled += weight * m_cpuInterval;
                elapsed += times.back() - times.front();
            }
        }
        return m_hasWall || elapsed <= 0 ? 1 : std::min(1.0, sampled / elapsed);
    }

    JfrEvents m_events;
    Slice m_slice;
    /// Of the samples of `Clock::Cpu`, ascending.
    std::vector<std::vector<double>> m_timesOfThread;
    bool m_isOfAsyncProfiler;
    bool m_isOfBenchmark = false;
    bool m_hasWall = false;

    /// The one whose samples say where running code is.
    Clock m_running = Clock::Cpu;
    double m_cpuInterval = 0;
    double m_weightOfWall = 1;
    Samples m_samples;
};

} // namespace

Samples weighed(JfrEvents events, const Slice& slice, CutStacks cut)
{
    return Weigher(std::move(events), slice).run(cut);
}

Method calledByJmhIn(const StackTable<SampledFrame>& stacks, StackId stack)
{
    Method callee;
    for (; stack && !isFrameOfJmh(stacks.innermost(*stack)); stack = stacks.outer(*stack))
        callee = stacks.innermost(*stack).method;
    return stack ? callee : Method();
}

} // namespace asmheat
