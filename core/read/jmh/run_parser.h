#pragma once

#include "core/model/log.h"
#include "core/read/jmh/runs.h"
#include "core/support/progress.h"

#include <span>

namespace asmheat {

/// What one part of a log's text holds.
struct ParsedPart
{
    std::vector<Benchmark> benchmarks;
    /// One for each benchmark.
    std::vector<Surroundings> surroundings;
    std::vector<Message> messages;
    /// By benchmark, the `# Parameters:` lines that no final table has followed.
    std::vector<std::pair<int, std::string_view>> unsettledParameters;
    /// The parameter names in its first final table, which settle those of the parts before.
    std::optional<std::vector<std::string_view>> firstTable;
};

/// Where a part stands in its file.
struct PartOfFile
{
    int firstLine = 1;
    bool isLast = true;
    /// The file is HotSpot's own log, and so all of one JVM.
    bool isOfOneJvm = false;
};

/// It never fails: what it does not know, it passes over.
ParsedPart parseRuns(std::string_view text, PartOfFile part, const Progress& progress);

/// Reads the unsettled parameters again, now that their names are known.
void settleParameters(ParsedPart& runs, std::span<const std::string_view> names);

} // namespace asmheat
