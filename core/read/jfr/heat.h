#pragma once

#include "core/model/report.h"

#include <span>

namespace asmheat {

/// Finds the instruction that a sample fell on, among a report's regions.
class SampleLocator
{
public:
    struct Row
    {
        int region = 0;
        int instruction = 0;
    };

    explicit SampleLocator(const Report& report);

    /// Absent where the code is not printed, or where what is printed at that address is another method's.
    std::optional<Row> rowOf(const Samples::Sample& sample) const;

private:
    const Report& m_report;
    /// By compile id and last address. Each is also there without its id, for the samples that have none.
    std::map<std::pair<std::optional<int>, Address>, int> m_regions;
};

/// The frame whose compilation the innermost one is in, which is itself unless it is inlined.
StackId physicalFrameOf(const StackTable<SampledFrame>& stacks, StackId stack);

/// Makes the report's events and the heat of its regions: a column of the chosen samples, one of `others`, if any are,
/// and one for each counter.
void layHeat(Report& report, const SampleChoice& chosen, const SampleChoice& others = {},
             std::span<const Samples::Counter> counters = {});
/// Gives the report the heat of what was timed, and keeps only the code that the samples' stacks lead through.
void settleSampledCode(Report& report);

} // namespace asmheat
