#include "core/profile/missing_code.h"

#include "core/support/text.h"

#include <QVersionNumber>

namespace asmheat {

namespace {

using WhyMissing = MissingCode::Reason;

std::optional<MissingCode> whyNothingCaptured(const Report& report)
{
    if (report.capture == Capture::Processed)
        return std::nullopt;
    return MissingCode{report.capture == Capture::Skipped ? WhyMissing::AssemblySkipped : WhyMissing::NoDisassembler};
}

MissingCode whyNative(const Report& report, const Origin& origin)
{
    // perf finds generated code only in the JVM's map file, or nowhere.
    const bool isGenerated = origin.source.startsWith("perf-"_L1);
    return whyNothingCaptured(report).value_or(MissingCode{
        .reason = isGenerated ? WhyMissing::UnprintedJvmCode : WhyMissing::NativeCode, .profiler = report.profiler});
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
    case RegionBody::HexDump: return MissingCode{WhyMissing::UndecodedHex};
    case RegionBody::TooBig:
        return MissingCode{
            .reason = WhyMissing::RegionTooBig, .lines = region.withheldLines.value_or(0), .profiler = report.profiler};
    case RegionBody::OnlyComments: return MissingCode{WhyMissing::OnlyComments};
    case RegionBody::NoAddresses: return MissingCode{WhyMissing::NoAddresses};
    case RegionBody::Native: return whyNative(report, region.origin);
    case RegionBody::Empty: break;
    }
    return MissingCode{region.isCut ? WhyMissing::RegionCut : WhyMissing::RegionEmpty};
}

MissingCode whyNoCode(const Report& report, const Origin& unprinted)
{
    if (isNative(unprinted.tier) || report.capture != Capture::Processed)
        return whyNative(report, unprinted);
    return {.reason = WhyMissing::BelowThreshold, .threshold = report.threshold, .profiler = report.profiler};
}

std::optional<MissingCode> whyNoCode(const Benchmark& benchmark, const Report& report)
{
    if (!report.regions.empty())
        return std::nullopt;
    if (report.damage && report.awaitsSamples)
        return MissingCode{WhyMissing::FilesDamaged};
    if (report.samples && report.savedLog)
        return MissingCode{printsCodeUnaided(report.samples->jvm) ? WhyMissing::NothingCompiled : WhyMissing::OldJdk};
    if (report.samples)
        return MissingCode{WhyMissing::OnlyStacks};
    if (const auto missing = whyNothingCaptured(report))
        return missing;
    if (report.hasLoneComments)
        return MissingCode{WhyMissing::OnlyComments};
    if (report.hottestRegions.labels.empty() && !report.threshold && !report.lacksSamples)
        return MissingCode{WhyMissing::ReportCut};
    if (report.hottestRegions.labels.empty() && benchmark.setup.mode == Mode::SingleShot)
        return MissingCode{WhyMissing::SingleShot};
    if (report.lacksSamples)
        return MissingCode{countsInHardware(report) ? WhyMissing::NoHardwareSamples : WhyMissing::NoSamples};
    return MissingCode{.reason = WhyMissing::NoHotRegion, .threshold = report.threshold, .profiler = report.profiler};
}

std::optional<MissingCode> whyNoCode(const Benchmark& benchmark)
{
    if (std::ranges::any_of(benchmark.forks, [](const Fork& fork) { return fork.report.has_value(); }))
        return std::nullopt;
    if (benchmark.score && benchmark.setup.writesJfr && !benchmark.setup.isProfiled &&
        std::ranges::none_of(benchmark.forks, &Fork::failed))
        return MissingCode{WhyMissing::JfrNotAdded};
    if (benchmark.setup.lacksDisassembler && !benchmark.setup.writesJfr)
        return MissingCode{WhyMissing::NoDisassembler};
    if (benchmark.score && benchmark.setup.isUnforked)
        return MissingCode{WhyMissing::NoFork};
    if (benchmark.score && !benchmark.setup.isProfiled && !benchmark.setup.writesJfr)
        return MissingCode{WhyMissing::NoProfiler};
    if (std::ranges::any_of(benchmark.forks, &Fork::failed))
        return MissingCode{WhyMissing::RunFailed};
    return MissingCode{benchmark.run.isOneOfSeveral ? WhyMissing::RunCutShort : WhyMissing::RunUnfinished};
}

std::optional<MissingCode> whyNoCode(const ForkRef& fork)
{
    if (!fork.fork().report)
        return whyNoCode(fork.benchmark())
            .value_or(MissingCode{fork.fork().failed ? WhyMissing::ForkFailed : WhyMissing::NoReportForFork});
    return whyNoCode(fork.benchmark(), fork.report());
}

} // namespace asmheat
