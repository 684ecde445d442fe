#pragma once

#include "core/model/region.h"
#include "core/model/stack_table.h"
#include "core/support/ranges.h"

#include <chrono>
#include <map>

namespace asmheat {

enum class ThreadState : std::uint8_t {
    Running,
    Sleeping,
    Parked,
    /// In `Object.wait`.
    AwaitingNotify,
    /// For a monitor that another thread holds.
    Blocked,
    InputOutput,
    /// At a safepoint, as for a collection.
    StoppedByJvm,
    OtherWait
};

/// One level of a stack that a profiler walked.
struct SampledFrame : Frame
{
    /// Of the code that it is in. Unknown for one that is inlined.
    Tier tier = Tier::Unknown;
    bool isInlined = false;

    bool operator==(const SampledFrame&) const = default;
    friend std::size_t qHash(const SampledFrame& frame, std::size_t seed = 0)
    {
        return qHashMulti(seed, frame.method, frame.bci.value_or(0));
    }
};

/// What tells one JVM from another. Each part is empty where the recording does not say.
struct JvmIdentity
{
    std::optional<std::int64_t> process;
    /// In milliseconds since the epoch.
    std::optional<std::int64_t> startTime;
    /// `25.0.3+9-LTS`
    QString version;
    QString flags;
    /// Its main class or jar, and their arguments.
    QString command;
};

/// The samples of one JVM, each with its stack and its thread.
struct Samples
{
    enum class Role : std::uint8_t { Benchmark, Java, Jvm };

    struct Thread
    {
        QString name;
        Role role = Role::Jvm;
        /// The processor time that it took, as a multiple of the recording's length.
        double cores = 0;
        /// The kernel's.
        std::int64_t id = 0;
        /// The share of each of `timelineSteps` in which it ran, whatever the slice. Empty for a thread that never did.
        std::vector<float> activity;
    };
    static constexpr int timelineSteps = 200;

    enum class Part : std::uint8_t {
        /// What JMH times or, in a program that is no benchmark, all running Java code.
        Timed,
        /// The benchmark's setup and teardown.
        Untimed,
        OtherThread
    };

    /// Identical samples are stored once.
    struct Sample
    {
        /// One for a sample of running code, and for a wait as many as it lasted.
        double weight = 0;
        /// How many events of the recording it stands for.
        std::int64_t count = 0;
        std::optional<Address> address;
        StackId stack;
        int thread = 0;
        ThreadState state = ThreadState::Running;
        Part part = Part::OtherThread;
        /// The profiler lost its caller, and the code has several.
        bool isCallerEstimated = false;
        /// Among the `times`.
        IndexRange moments;
        /// Of the code that had its address at those times, where HotSpot's log tells.
        std::optional<int> compileId;
    };

    /// A further event, which perf sampled on the benchmark's threads without stacks.
    struct Counter
    {
        QString event;
        std::map<Address, std::int64_t> samplesAt;
    };

    std::vector<Sample> all;
    /// In seconds from the start.
    std::vector<float> times;
    std::vector<Counter> counters;
    StackTable<SampledFrame> stacks;
    std::vector<Thread> threads;
    JvmIdentity jvm;
    /// `async-profiler 4.6` or `Flight Recorder`.
    QString recorder;
    /// `cpu-clock`, or what else the profiler was told to count.
    QString event;
    /// Since the epoch.
    std::chrono::nanoseconds start{};
    double seconds = 0;
    /// The processor time that a weight of one stands for.
    double secondsOfSample = 0;
    /// The share of the time of the benchmark's threads that the samples account for, from 0 to 1.
    double coverage = 1;

    bool isOfBenchmark() const { return std::ranges::contains(threads, Role::Benchmark, &Thread::role); }
    /// Otherwise much of the benchmark's time is missing, as where it waits and only running code is sampled.
    bool coversTime() const { return coverage >= 0.7; }
};

using SampleChoice = std::function<bool(const Samples::Sample&)>;

inline bool isTimed(const Samples::Sample& sample)
{
    return sample.part == Samples::Part::Timed;
}

} // namespace asmheat
