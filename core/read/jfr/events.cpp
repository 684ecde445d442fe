#include "core/read/jfr/events.h"

#include "core/read/jfr/chunk.h"
#include "core/read/jmh/tier.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

using Clock = JfrEvents::Clock;

/// Absent for an event that times no wait.
std::optional<ThreadState> waitOf(std::string_view event)
{
    using Entry = std::pair<std::string_view, ThreadState>;
    static constexpr std::array waits{
        Entry("jdk.ThreadSleep", ThreadState::Sleeping), Entry("jdk.ThreadPark", ThreadState::Parked),
        Entry("jdk.JavaMonitorWait", ThreadState::AwaitingNotify), Entry("jdk.JavaMonitorEnter", ThreadState::Blocked)};
    return valueAt(waits, event);
}

/// async-profiler says so in a frame where it could not walk a stack.
bool isFailureToWalk(const QString& name)
{
    static const QRegularExpression failure(
        u"^(unknown|not_walkable|break_|no_Java_frame|GC_active|stale_jmethodID|frame_buffer_overflow|skipped|thread_exit|deopt$|safepoint$)"_s);
    return name.contains(failure);
}

/// Reads one chunk into the events of those before it.
class ChunkReader
{
public:
    ChunkReader(const JfrChunk& chunk, JfrEvents& events, QHash<std::pair<std::int64_t, QString>, int>& threads)
        : m_chunk(chunk)
        , m_events(events)
        , m_threadsOfFile(threads)
    {
    }

    /// Whether the chunk is of the same JVM as those before it.
    bool run()
    {
        m_events.start = m_events.seconds > 0 ? m_events.start : m_chunk.start();
        using Seconds = std::chrono::duration<double>;
        m_offset = (Seconds(m_chunk.start()) - Seconds(m_events.start)).count();
        m_chunk.forEachEvent([this](const JfrValue& event) { read(event); });
        m_events.seconds = std::max(m_events.seconds, m_offset + m_chunk.seconds());
        return m_isOfSameJvm;
    }

private:
    struct Stack
    {
        StackId frames;
        std::optional<Address> address;
    };

    /// What a frame's method is, whatever code it runs in.
    struct Callee
    {
        /// Empty for a frame that is left out.
        Method method;
        std::optional<Tier> tier;
        std::optional<Address> address;
    };

    void read(const JfrValue& event)
    {
        const std::string_view type = event.type().name;
        if (type == "jdk.ExecutionSample" || type == "profiler.WallClockSample") {
            readSample(event);
        } else if (type == "jdk.NativeMethodSample") {
            add(event, Clock::Native, ThreadState::Running, 1);
        } else if (type == "jdk.CPUTimeSample" && event["failed"].number() == 0) {
            add(event, Clock::CpuTimer, ThreadState::Running, m_chunk.secondsOfTicks(event["samplingPeriod"].number()));
        } else if (const auto wait = waitOf(type)) {
            add(event, Clock::Duration, *wait, m_chunk.secondsOfTicks(event["duration"].number()));
        } else if (type == "jdk.ActiveSetting") {
            readSetting(event);
        } else if (type == "jdk.JVMInformation") {
            readJvm(event);
        }
    }

    /// Before it had an event for them, async-profiler wrote its samples of wall-clock time like the others, with a
    /// state.
    void readSample(const JfrValue& event)
    {
        const JfrValue state = event["state"];
        auto known = m_isAsleep.find(state.identity());
        if (known == m_isAsleep.end())
            known = m_isAsleep.insert(state.identity(), state.text() == "STATE_SLEEPING"_L1);
        const JfrValue batch = event["samples"];
        add(event, batch || *known ? Clock::Wall : Clock::Cpu, *known ? ThreadState::OtherWait : ThreadState::Running,
            batch ? static_cast<double>(batch.number()) : 1);
    }

    void add(const JfrValue& event, Clock clock, ThreadState state, double amount)
    {
        if (amount <= 0)
            return;
        const JfrValue sampled = event["sampledThread"];
        const int thread = threadOf(sampled ? sampled : event["eventThread"]);
        const Stack stack = stackOf(event["stackTrace"]);
        const double time = m_offset + m_chunk.secondsSinceStart(event["startTime"].number());
        m_events
            .samples[{clock, thread, stack.frames, state == ThreadState::Running ? stack.address : std::nullopt, state}]
            .emplace_back(std::isfinite(time) ? static_cast<float>(time) : 0, static_cast<float>(amount));
    }

    void readSetting(const JfrValue& event)
    {
        const std::string_view owner = m_chunk.nameOfType(event["id"].number());
        const QString name = event["name"].text();
        if (owner == "jdk.ActiveRecording" && name == "version"_L1)
            m_events.asyncProfilerVersion = event["value"].text();
        else if (owner == "jdk.ActiveRecording" || owner == "jdk.ExecutionSample" ||
                 owner == "profiler.WallClockSample")
            m_events.settings.insert(name, event["value"].text());
        else if (owner == "jdk.NativeMethodSample" && name == "period"_L1)
            m_events.settings.insert(u"nativePeriod"_s, event["value"].text());
    }

    void readJvm(const JfrValue& event)
    {
        // Flight Recorder has `OpenJDK 64-Bit Server VM (25.0.3+9-LTS) for linux-amd64 JRE …`.
        const QString version = event["jvmVersion"].text();
        const auto numberIn = [&event](std::string_view field) {
            return event[field] ? std::optional(event[field].number()) : std::nullopt;
        };
        const JvmIdentity jvm{numberIn("pid"), numberIn("jvmStartTime"),
                              version.contains(u'(') ? version.section(u'(', 1).section(u')', 0, 0) : version,
                              event["jvmArguments"].text(), event["javaArguments"].text()};
        m_isOfSameJvm = m_isOfSameJvm && (!m_events.jvm.process || m_events.jvm.process == jvm.process);
        m_events.jvm = jvm;
    }

    int threadOf(const JfrValue& thread)
    {
        if (const auto known = m_threads.constFind(thread.identity()); known != m_threads.cend())
            return *known;
        QString name = thread["javaName"].text();
        const bool isVirtual = thread["virtual"].number() != 0;
        if (name.isEmpty())
            name = isVirtual ? u"virtual threads"_s : thread["osName"].text();
        // The launcher gives the main thread this name once `main` has returned.
        if (name == "DestroyJavaVM"_L1)
            name = u"main"_s;
        const std::pair key(thread["osThreadId"].number(), name.isEmpty() ? u"unnamed"_s : name);
        if (!m_threadsOfFile.contains(key)) {
            m_threadsOfFile.insert(key, countOf(m_events.threads));
            m_events.threads.push_back({.name = key.second, .id = key.first});
        }
        return m_threads[thread.identity()] = m_threadsOfFile.value(key);
    }

    /// async-profiler gives a native function its library for a class, and a stub or the sample's address none.
    Callee calleeOf(const JfrValue& method)
    {
        if (const auto known = m_callees.constFind(method.identity()); known != m_callees.cend())
            return *known;
        constexpr std::int64_t nativeModifier = 0x100;
        const QString name = method["name"].text();
        const QString descriptor = method["descriptor"].text();
        QString holder = method["type"]["name"].text();
        Callee callee;
        if (!descriptor.endsWith(")L;"_L1) && !name.isEmpty()) {
            callee.method = Method::java(holder.replace(u'/', u'.'), name);
            if ((method["modifiers"].number() & nativeModifier) != 0)
                callee.tier = Tier::NativeWrapper;
        } else if (descriptor == "(Lk;)L;"_L1) {
            callee = {Method::native(name, u"kernel"_s), Tier::Kernel};
        } else if (!holder.isEmpty() && !name.isEmpty()) { // Without a name, it is the receiver of a dispatch stub.
            callee.method = Method::native(name, holder);
            callee.tier = tierOfNative(callee.method);
        } else if (name.startsWith("0x"_L1)) {
            callee.address = name.toULongLong(nullptr, 16);
        } else if (name.startsWith(u'/')) { // A library that has no symbol there.
            callee.method = Method::native(name.section(u'/', -1), name.section(u'/', -1));
            callee.tier = tierOfNative(callee.method);
        } else if (!isFailureToWalk(name)) {
            callee = {Method::native(name, {}), name == "Interpreter"_L1 ? Tier::Interpreter : Tier::Stub};
        }
        return m_callees[method.identity()] = callee;
    }

    /// Absent for an inlined frame.
    std::optional<Tier> tierOf(const JfrValue& type)
    {
        if (const auto known = m_tiers.constFind(type.identity()); known != m_tiers.cend())
            return *known;
        const QString name = type.text();
        std::optional<Tier>& tier = m_tiers[type.identity()];
        if (name == "Interpreted"_L1 || name == "C1 compiled"_L1)
            tier = name == "Interpreted"_L1 ? Tier::Interpreter : Tier::C1;
        else if (name != "Inlined"_L1)
            tier = Tier::Compiled;
        return tier;
    }

    Stack stackOf(const JfrValue& trace)
    {
        if (const auto known = m_stacks.constFind(trace.identity()); known != m_stacks.cend())
            return *known;
        Stack stack;
        for (const std::vector<JfrValue> frames = trace.items("frames");
             const JfrValue& value : frames | std::views::reverse) {
            const Callee callee = calleeOf(value["method"]);
            stack.address = callee.address;
            if (callee.method.isEmpty())
                continue;
            SampledFrame frame{{callee.method}, callee.tier.value_or(Tier::Unknown)};
            if (callee.method.isJava()) {
                const auto line = static_cast<int>(value["lineNumber"].number());
                const auto tier = tierOf(value["type"]);
                frame.bci = static_cast<int>(value["bytecodeIndex"].number());
                frame.line = line > 0 ? std::optional(line) : std::nullopt;
                frame.tier = callee.tier.value_or(tier.value_or(Tier::Unknown));
                frame.isInlined = !tier;
            }
            stack.frames = m_events.stacks.extended(stack.frames, frame);
        }
        return m_stacks[trace.identity()] = stack;
    }

    const JfrChunk& m_chunk;
    JfrEvents& m_events;
    QHash<std::pair<std::int64_t, QString>, int>& m_threadsOfFile;
    bool m_isOfSameJvm = true;
    /// Of the chunk, in seconds from the start of the file.
    double m_offset = 0;
    // By the identity of a constant.
    QHash<std::size_t, int> m_threads;
    QHash<std::size_t, Stack> m_stacks;
    QHash<std::size_t, Callee> m_callees;
    QHash<std::size_t, std::optional<Tier>> m_tiers;
    QHash<std::size_t, bool> m_isAsleep;
};

} // namespace

bool looksLikeJfr(std::string_view bytes)
{
    return bytes.starts_with(JfrChunk::magic);
}

Result<JfrEvents> readJfrEvents(std::string_view bytes, const Progress& progress)
{
    JfrEvents events;
    QHash<std::pair<std::int64_t, QString>, int> threads;
    int number = 1;
    for (std::string_view rest = bytes; !rest.empty(); ++number) {
        const auto damaged = [number] {
            return failure(u"It is a JFR file whose chunk %1 is damaged."_s.arg(number),
                           u"Copy it again, or record anew."_s);
        };
        const auto length = JfrChunk::lengthAt(rest);
        if (!length)
            return number == 1 ? std::unexpected(length.error()) : damaged();
        if (!*length && number == 1)
            return failure(u"It is a JFR file that ends within its first chunk, whose stacks are written last."_s,
                           u"Let the recording finish, or copy the whole file."_s);
        events.isCut = !*length;
        if (events.isCut)
            break;
        if (!progress(1 - static_cast<double>(rest.size()) / static_cast<double>(bytes.size())))
            return cancellation();
        const JfrChunk chunk(rest.substr(0, **length));
        const bool isOfSameJvm = ChunkReader(chunk, events, threads).run();
        if (chunk.isDamaged())
            return damaged();
        if (!isOfSameJvm)
            return failure(u"It joins the recordings of different JVMs."_s,
                           u"Split it with jfr disassemble, and open one of the parts."_s);
        rest.remove_prefix(**length);
    }
    return events;
}

} // namespace asmheat
