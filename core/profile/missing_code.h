#pragma once

#include "core/model/log.h"

namespace asmheat {

/// Why a log shows no code for something.
struct MissingCode
{
    enum class Reason : std::uint8_t {
        AssemblySkipped,
        NoDisassembler,
        OnlyStacks,
        OldJdk,
        NothingCompiled,
        FilesDamaged,
        JfrNotAdded,
        UnprintedJvmCode,
        NativeCode,
        UndecodedHex,
        RegionTooBig,
        RegionCut,
        RegionEmpty,
        BelowThreshold,
        NoHotRegion,
        SingleShot,
        NoSamples,
        NoHardwareSamples,
        OnlyComments,
        NoAddresses,
        NoFork,
        ReportCut,
        ForkFailed,
        NoReportForFork,
        NoProfiler,
        RunFailed,
        RunCutShort,
        RunUnfinished
    };

    Reason reason;
    /// JMH's `hotThreshold`, in percent.
    std::optional<double> threshold;
    /// Of a region that is too big.
    std::int64_t lines = 0;
    Profiler profiler = Profiler::Perf;
};

/// Absent if the region's instructions are there to read.
std::optional<MissingCode> whyNoCode(const Report& report, const Region& region);
/// For a row of `Hottest Regions` that JMH did not print as a region.
MissingCode whyNoCode(const Report& report, const Origin& unprinted);
/// Absent if the report has any region.
std::optional<MissingCode> whyNoCode(const Benchmark& benchmark, const Report& report);
/// The same, for a fork that may have no report.
std::optional<MissingCode> whyNoCode(const ForkRef& fork);
/// Absent if any of its forks has a report or a listing.
std::optional<MissingCode> whyNoCode(const Benchmark& benchmark);

} // namespace asmheat
