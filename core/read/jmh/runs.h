#pragma once

#include "core/model/log.h"

#include <span>

namespace asmheat {

/// What stood around a benchmark in the text, which tells what run it is of.
struct Surroundings
{
    /// Its first line, or that of its headers.
    std::string_view top;
    /// JMH's first and last `# Run progress` for it, in percent.
    std::optional<double> firstProgress;
    std::optional<double> lastProgress;

    /// JMH closed the run below it.
    bool endsRun = false;
    /// From the header of that run's final table on.
    std::string_view finalTable;
};

/// Numbers and names the runs of the benchmarks, which are all those of `text`. A benchmark that JMH printed no
/// result for, as in single-shot mode, takes its score from its run's final table.
void formRuns(std::span<Benchmark> benchmarks, std::span<const Surroundings> surroundings, std::string_view text);

} // namespace asmheat
