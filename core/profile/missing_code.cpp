#include "core/profile/missing_code.h"

#include "core/support/text.h"

#include <QVersionNumber>

namespace asmheat {

namespace {

using Reason = MissingCode::Reason;

std::optional<MissingCode> whyNothingCaptured(const Report& report)
{
    if (report.capture == Capture::Processed)
        return std::nullopt;
    return MissingCode{report.capture == Capture::Skipped ? Reason::AssemblySkipped : Reason::NoDisassembler};
}

MissingCode whyNative(const Report& report, const Origin& origin)
{
    // perf finds generated code only in the JVM's map file, or nowhere.
    const bool isGenerated = origin.source.startsWith("perf-"_L1);
    return whyNothingCaptured(report).value_or(MissingCode{
        .reason = isGenerated ? Reason::UnprintedJvmCode : Reason::NativeCode, .profiler = report.profiler});
}

bool printsCodeUnaided(const JvmIdentity& jvm)
{
    // JDK 8 calls its JVM 25.N-bM.
    constexpr int firstToPrintHex = 13;
    return QVersionNumber::fromString(jvm.version).majorVersion() >= firstToPrintHex && !jvm.version.contains("-b"_L1);
}

bool countsInHardware(const Report& report)
{
    return report.profiler == Profiler::Perf && !report.events.empty() &&
           (report.events.front().name.contains("cycles"_L1) || report.events.front().name.contains("instructions"_L1));
}

} // namespace

std::optional<MissingCode> whyNoCode(const Report& report, const Region& region)
{
    switch (region.body) {
    case RegionBody::Instructions: return std::nullopt;
    case RegionBody::HexDump: return MissingCode{Reason::UndecodedHex};
    case RegionBody::TooBig:
        return MissingCode{
            .reason = Reason::RegionTooBig, .lines = region.withheldLines.value_or(0), .profiler = report.profiler};
    case RegionBody::OnlyComments: return MissingCode{Reason::OnlyComments};
    case RegionBody::NoAddresses: return MissingCode{Reason::NoAddresses};
    case RegionBody::Native: return whyNative(report, region.origin);
    case RegionBody::Empty: break;
    }
    return MissingCode{region.isCut ? Reason::RegionCut : Reason::RegionEmpty};
}

MissingCode whyNoCode(const Report& report, const Origin& unprinted)
{
    if (isNative(unprinted.tier) || report.capture != Capture::Processed)
        return whyNative(report, unprinted);
    return {.reason = Reason::BelowThreshold, .threshold = report.threshold, .profiler = report.profiler};
}

std::optional<MissingCode> whyNoCode(const Benchmark& benchmark, const Report& report)
{
    if (!report.regions.empty())
        return std::nullopt;
    if (report.damage && report.awaitsSamples)
        return MissingCode{Reason::FilesDamaged};
    if (report.samples && report.savedLog)
        return MissingCode{printsCodeUnaided(report.samples->jvm) ? Reason::NothingCompiled : Reason::OldJdk};
    if (report.samples)
        return MissingCode{Reason::OnlyStacks};
    if (const auto missing = whyNothingCaptured(report))
        return missing;
    if (report.hasLoneComments)
        return MissingCode{Reason::OnlyComments};
    if (report.hottestRegions.labels.empty() && !report.threshold && !report.lacksSamples)
        return MissingCode{Reason::ReportCut};
    if (report.hottestRegions.labels.empty() && benchmark.setup.mode == Mode::SingleShot)
        return MissingCode{Reason::SingleShot};
    if (report.lacksSamples)
        return MissingCode{countsInHardware(report) ? Reason::NoHardwareSamples : Reason::NoSamples};
    return MissingCode{.reason = Reason::NoHotRegion, .threshold = report.threshold, .profiler = report.profiler};
}

std::optional<MissingCode> whyNoCode(const Benchmark& benchmark)
{
    if (std::ranges::any_of(benchmark.forks, [](const Fork& fork) { return fork.report.has_value(); }))
        return std::nullopt;
    if (benchmark.score && benchmark.setup.writesJfr && !benchmark.setup.isProfiled &&
        std::ranges::none_of(benchmark.forks, &Fork::failed))
        return MissingCode{Reason::JfrNotAdded};
    if (benchmark.setup.lacksDisassembler && !benchmark.setup.writesJfr)
        return MissingCode{Reason::NoDisassembler};
    if (benchmark.score && benchmark.setup.isUnforked)
        return MissingCode{Reason::NoFork};
    if (benchmark.score && !benchmark.setup.isProfiled && !benchmark.setup.writesJfr)
        return MissingCode{Reason::NoProfiler};
    if (std::ranges::any_of(benchmark.forks, &Fork::failed))
        return MissingCode{Reason::RunFailed};
    return MissingCode{benchmark.run.isOneOfSeveral ? Reason::RunCutShort : Reason::RunUnfinished};
}

std::optional<MissingCode> whyNoCode(const ForkRef& fork)
{
    if (!fork.fork().report)
        return whyNoCode(fork.benchmark())
            .value_or(MissingCode{fork.fork().failed ? Reason::ForkFailed : Reason::NoReportForFork});
    return whyNoCode(fork.benchmark(), fork.report());
}

} // namespace asmheat
