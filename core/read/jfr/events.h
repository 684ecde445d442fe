#pragma once

#include "core/model/samples.h"
#include "core/support/error.h"
#include "core/support/progress.h"

#include <map>

namespace asmheat {

/// What a JFR file says, before any of it is weighed.
struct JfrEvents
{
    /// What made the profiler take a sample. The earlier ones say better where running code is.
    enum class Clock : std::uint8_t {
        /// The thread had run for an interval.
        Cpu,
        /// Flight Recorder's own timer of processor time. The amount is in seconds.
        CpuTimer,
        /// An interval had passed, whatever the thread did.
        Wall,
        /// Flight Recorder found the thread in a native method, running or not.
        Native,
        /// Flight Recorder timed a wait. The amount is in seconds.
        Duration
    };

    struct Sample
    {
        Clock clock = Clock::Cpu;
        int thread = 0;
        StackId stack;
        std::optional<Address> address;
        ThreadState state = ThreadState::Running;

        auto operator<=>(const Sample&) const = default;
    };

    struct Moment
    {
        /// In seconds from the start of the file.
        float time = 0;
        float amount = 0;
    };

    std::map<Sample, std::vector<Moment>> samples;
    StackTable<SampledFrame> stacks;
    /// With only their names and ids.
    std::vector<Samples::Thread> threads;
    JvmIdentity jvm;
    /// Empty for Flight Recorder.
    QString asyncProfilerVersion;
    /// Of the samplers: `interval`, `wall`, `engine`, `event`, and Flight Recorder's `period` and `nativePeriod`.
    QHash<QString, QString> settings;
    std::chrono::nanoseconds start{};
    double seconds = 0;
    /// It ends within a chunk, which is left out.
    bool isCut = false;
};

bool looksLikeJfr(std::string_view bytes);
Result<JfrEvents> readJfrEvents(std::string_view bytes, const Progress& progress = ignoreProgress);

} // namespace asmheat
