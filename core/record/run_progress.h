#pragma once

#include <QStringList>

#include <chrono>
#include <optional>
#include <vector>

namespace asmheat {

/// How far a recording has come.
struct RunProgress
{
    enum class Stage : std::uint8_t {
        Checking,
        Building,
        Measuring,
        // Those of a program.
        Running,
        /// The command has ended, but not all JVMs that it started.
        Outlasting,
        Packing
    };

    struct Step
    {
        int number = 0;
        int count = 0;
        bool isWarmup = false;

        bool operator==(const Step&) const = default;
    };

    struct Result
    {
        /// `Csv.sumById size=64`
        QString benchmark;
        /// As JMH printed it.
        QString score;

        bool operator==(const Result&) const = default;
    };

    Stage stage = Stage::Checking;
    /// Among the recordings that are made together, which take turns.
    Step recording;
    /// With the score of its last iteration.
    Result current;
    Step fork;
    Step iteration;
    std::vector<Result> finished;
    /// From 0 to 1, and the time left, by JMH's estimate.
    double done = 0;
    std::optional<std::chrono::seconds> left;

    bool operator==(const RunProgress&) const = default;
};

/// `Csv.sumById · fork 1 of 2 · iteration 3 of 5: 926.139 us/op · about 0:42 left`
QString describeProgress(const RunProgress& progress);

} // namespace asmheat
