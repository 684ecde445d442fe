#pragma once

#include "core/model/samples.h"

namespace asmheat {

/// Threads that do one job: those whose names differ only in numbers, the collector's, or the JIT's.
struct ThreadGroup
{
    enum class Kind : std::uint8_t { Java, Collector, Compiler, OtherJvm };

    Kind kind = Kind::Java;
    /// `pool-1-thread-*` for several. Empty for the JVM's.
    QString name;
    std::vector<int> threads;
    double cores = 0;
    /// They work while the benchmark waits, or with it on a parallel stream.
    bool worksForBenchmark = false;
};

/// What a JVM did besides what JMH times.
struct OutsideScore
{
    /// Setup and teardown, as a share of all that the benchmark's threads do.
    double untimedPercent = 0;
    /// The methods that hold it, heaviest first, each with its share of the same.
    std::vector<std::pair<Method, double>> fixtures;
    /// Busiest first.
    std::vector<ThreadGroup> groups;
};

ThreadGroup::Kind kindOfThread(const Samples::Thread& thread);
OutsideScore outsideScoreOf(const Samples& samples);
SampleChoice samplesOf(const ThreadGroup& group);

} // namespace asmheat
