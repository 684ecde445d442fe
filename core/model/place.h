#pragma once

#include "core/model/log.h"

namespace asmheat {

/// Somewhere in a log, as coarse as the file or as fine as one instruction. Each index is into its parent's list.
struct Place
{
    LogPtr log;
    std::optional<int> benchmark;
    std::optional<int> fork;
    std::optional<int> region;
    /// In place of `region`: a row of `Hottest Regions` that has no printed region.
    std::optional<int> listedRegion;
    /// Of the region's compilation.
    std::optional<int> loop;
    std::optional<Address> address;

    static Place of(const ForkRef& fork) { return {fork.log, fork.benchmarkIndex, fork.forkIndex}; }

    std::optional<ForkRef> forkRef() const;

    /// Narrows it down to what is worth showing there: the hottest region with code of a typical fork.
    Place resolved() const;

    bool operator==(const Place&) const = default;
};

/// Of the forks with most to show, the one nearest their median score.
std::optional<int> typicalFork(const Benchmark& benchmark);

/// Whether the two have the same name, mode and parameters, and their runs the same number.
bool isSameBenchmark(const Benchmark& one, const Benchmark& other);

} // namespace asmheat
