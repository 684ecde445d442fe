#pragma once

#include "core/model/log.h"

namespace asmheat {

/// Converts one fork's printed heat into shares, samples and time. Each is absent where the log cannot give it.
class HeatScale
{
public:
    /// The report must outlast it.
    HeatScale(const Report& report, std::optional<double> nanosecondsPerOperation);
    explicit HeatScale(const ForkRef& fork);

    const Report& report() const { return *m_report; }

    /// Of all samples of the event.
    std::optional<double> percent(double printed, int event = 0) const;
    /// Exact for raw counts, and else as exact as the printed digits allow.
    std::optional<double> samples(double printed, int event = 0) const;
    /// Per operation, for an event that measures time. A program is one operation, of all its processor time.
    std::optional<double> nanoseconds(double printed, int event = 0) const;
    std::optional<double> nanosecondsPerOperation() const { return m_nanosecondsPerOperation; }

    /// How a piece of code's share of cycles relates to its share of instructions. Both events are sampled by
    /// frequency, so this is not CPI: above 1 only says that the code is slower than the fork's average.
    std::optional<double> cycleToInstructionShare(const Heat& heat) const;
    /// Whether the first event is cycles or a clock. A pasted snippet that names none is taken for that.
    bool isOfTime() const;
    bool isOfProgram() const { return m_report->samples && !m_report->samples->isOfBenchmark(); }
    /// Whether both give times, and of the same work, as two programs do only if they ran to their end.
    bool isComparableInTime(const HeatScale& other) const;
    bool hasCyclesAndInstructions() const { return m_cycles && m_instructions; }

private:
    const Report* m_report;
    std::optional<double> m_nanosecondsPerOperation;
    bool m_isWholeProgram = false;
    /// Absent unless the score is a throughput.
    std::optional<int> m_threadsOfThroughput;
    std::optional<int> m_cycles;
    std::optional<int> m_instructions;
};

/// The length of the time unit in `ns/op` or `ops/s`.
std::optional<double> nanosecondsInUnit(QStringView scoreUnit);

/// The time that one operation takes one thread, where the mode lets a score say that.
std::optional<double> nanosecondsPerOperation(const Benchmark& benchmark, double score);

} // namespace asmheat
