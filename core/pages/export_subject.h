#pragma once

#include "core/compare/suite.h"
#include "core/pages/export_content.h"
#include "core/support/progress.h"

namespace asmheat {

// What can be exported.

/// Some compilations of one fork, or an excerpt of one.
struct CodeSubject
{
    std::vector<ListingPtr> listings;
    std::optional<IndexRange> only;
    std::set<int> unfolded;
};

struct ComparisonSubject
{
    ComparisonPtr comparison;
    /// Stretches of aligned pairs. Without any, all are shown, below what changed.
    std::vector<IndexRange> excerpts;
    std::set<int> unfolded;
};

/// What changed, without the instructions, for a pull request.
struct ChangesSubject
{
    ComparisonPtr comparison;
};

/// Of a benchmark or, for a place without one, of the log's suite.
struct OverviewSubject
{
    Place place;
};

struct DiagramSubject
{
    /// Null for the flame graph of a fork without code.
    ListingPtr listing;
    Diagram diagram;
    ForkRef fork = listing->fork();
};

/// These benchmarks with their Overviews and every region.
struct LogSubject
{
    LogPtr log;
    std::vector<int> benchmarks;
};

using ExportSubject =
    std::variant<CodeSubject, ComparisonSubject, ChangesSubject, DiagramSubject, OverviewSubject, LogSubject, Suite>;

/// `b1`, `b1f2` or `b1f2r1`, for a benchmark, fork or region.
QString anchorOf(const Place& place);

/// A cancelled one is incomplete.
ExportContent contentOf(const ExportSubject& subject, const RowOptions& options,
                        const Progress& progress = ignoreProgress);

} // namespace asmheat
