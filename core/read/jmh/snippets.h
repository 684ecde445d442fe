#pragma once

#include "core/model/log.h"
#include "core/read/jmh/line_cursor.h"
#include "core/read/jmh/prose.h"

// Selections from a log: where one begins below a benchmark, and what a fragment, which lacks its header, is of.

namespace asmheat {

/// `reports` are those that the benchmark has so far, and `firstLine` is the next one's, trimmed.
bool reportBeginsSnippet(const Benchmark& open, std::span<const Report> reports, std::string_view firstLine,
                         const Interlude& above);

/// Of a listing that has no banner.
struct ListingEvidence
{
    /// The heat of its report, with its own.
    double percent = 0;
    /// From the addresses of the listing before.
    Address distance = 0;
    bool hasHeader = false;
};

/// For the last region of `report`.
bool listingBeginsSnippet(const Report& report, ListingEvidence evidence, const Interlude& above);

/// More than one report can hold, however its cells were rounded.
constexpr bool exceedsWholeProfile(double percent)
{
    return percent > 103;
}

/// What the region adds to its report's first event. Zero where that is not counted in percent.
double percentIn(const Report& report, const Region& region);

/// `org.example.Bench.run`, where a listing is of the loop that JMH generated for that benchmark.
QString benchmarkMeasuredIn(const Benchmark& fragment);

/// Takes a fragment's score, mode and parameters from the final table, on whose header `table` stands. That needs a
/// name that JMH printed: a table below a snippet without one may be of any run.
void completeFragment(Benchmark& fragment, bool hasPrintedName, LineCursor table,
                      std::span<const std::string_view> parameterNames);

/// A fragment's listings make a fork that never ran, and must not be counted against the reports. They join those.
void detachBareListings(Benchmark& fragment, std::vector<Report>& reports);

/// Whether the next instruction has its whole start. Above one, a line that lacks it is where a selection began.
bool isAboveWholeInstruction(LineCursor cursor);

/// Whether the listing at the cursor has heat among its first lines.
bool showsHeatSoon(LineCursor cursor);

} // namespace asmheat
