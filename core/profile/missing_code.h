#pragma once

#include "core/model/log.h"

// Why a log shows no code for something, and which option would make it.
namespace asmheat {

struct Explanation
{
    QString cause;
    QString remedy;

    QString text() const;
};

/// Absent if the region's instructions are there to read.
std::optional<Explanation> explainRegion(const Profile& profile, const Region& region);

/// For a row of `Hottest Regions` that JMH did not print as a region.
Explanation explainUnprinted(const Profile& profile, const Origin& origin);

/// Absent if the fork has any region.
std::optional<Explanation> explainFork(const Benchmark& benchmark, const Fork& fork);

/// Absent if any of its forks has a report or a listing.
std::optional<Explanation> explainBenchmark(const Benchmark& benchmark);

} // namespace asmheat
