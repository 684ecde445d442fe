#include "core/read/jmh/fork_assignment.h"

#include "core/support/text.h"

#include <algorithm>

namespace asmheat {

std::optional<double> meanOf(const std::vector<Score>& iterations)
{
    if (iterations.empty() || std::ranges::any_of(iterations, [](const Score& each) { return !each.value; }))
        return std::nullopt;
    return sumOf(iterations, [](const Score& each) { return each.value.value_or(0); }) / countOf(iterations);
}

std::optional<Message> assignReports(Benchmark& benchmark, std::vector<Report> reports, bool endsEarly)
{
    for (auto [report, next] : reports | std::views::pairwise)
        report.lostItsSavedFiles = !report.savedPaths.empty() && report.savedPaths == next.savedPaths;

    auto& forks = benchmark.forks;
    const int forkCount = countOf(forks);
    const auto failures = std::ranges::count_if(forks, &Fork::failed);
    const bool areFirstOnes = endsEarly && failures == 0 && countOf(reports) < forkCount;

    const bool skipsNone = countOf(reports) == forkCount || areFirstOnes;
    if (skipsNone || (countOf(reports) == forkCount - failures && !endsEarly)) {
        auto owners = forks | std::views::filter([skipsNone](const Fork& fork) { return skipsNone || !fork.failed; });
        for (auto [fork, report] : std::views::zip(owners, reports)) {
            // Listings that the fork printed while it ran follow the regions of its report.
            if (fork.report)
                appendTo(report.regions, std::move(fork.report->regions));
            fork.report = std::move(report);
        }
        return std::nullopt;
    }

    std::optional<Message> message;
    if (forkCount > 0 && !reports.empty()) {
        message = {
            .line = reports.front().line,
            .text = u"The log has %1 for %2 and does not say which belongs to which, so no report has a score."_s.arg(
                counted(countOf(reports), u"report"), counted(forkCount, u"fork"))};
    }
    for (Report& report : reports)
        forks.push_back({.line = report.line, .report = std::move(report)});
    return message;
}

void scoreForks(Benchmark& benchmark)
{
    for (Fork& fork : benchmark.forks)
        fork.score = meanOf(fork.iterations);
    // The result of a single fork is that fork's score, from before the iterations were rounded.
    if (benchmark.forks.size() == 1 && benchmark.forks.front().number && benchmark.score && benchmark.score->value)
        benchmark.forks.front().score = benchmark.score->value;
}

} // namespace asmheat
