#pragma once

#include <QStringList>

#include <chrono>
#include <optional>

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

    Stage stage = Stage::Checking;
    /// Among the recordings that are made together, which take turns.
    Step recording;
    /// `Csv.sumById size=64`
    QString benchmark;
    /// Of its last iteration, as JMH printed it.
    QString score;
    Step fork;
    Step iteration;
    /// Each benchmark that has ended, with its score.
    QStringList finished;
    /// From 0 to 1, and the time left, by JMH's estimate.
    double done = 0;
    std::optional<std::chrono::seconds> left;

    bool operator==(const RunProgress&) const = default;
};

/// `Csv.sumById · fork 1 of 2 · iteration 3 of 5: 926.139 us/op · about 0:42 left`
QString describeProgress(const RunProgress& progress);

} // namespace asmheat
