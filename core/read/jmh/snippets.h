#pragma once

#include "core/model/log.h"
#include "core/read/jmh/interlude.h"

// Whether a report or listing is more of the benchmark above it, or begins a snippet of its own.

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

/// What the region adds to its report's first event. Zero where that is not counted in percent.
double percentIn(const Report& report, const Region& region);

/// `org.example.Bench.run`, where a listing is of the loop that JMH generated for that benchmark.
QString benchmarkMeasuredIn(const Benchmark& fragment);

} // namespace asmheat
