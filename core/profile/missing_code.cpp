#include "core/profile/missing_code.h"

#include "core/support/text.h"

namespace asmheat {

namespace {

using Reason = MissingCode::Reason;

std::optional<MissingCode> whyNothingCaptured(const Profile& profile)
{
    if (profile.capture == Capture::Processed)
        return std::nullopt;
    return MissingCode{profile.capture == Capture::Skipped ? Reason::AssemblySkipped : Reason::NoDisassembler};
}

MissingCode whyNative(const Profile& profile, const Origin& origin)
{
    // perf finds generated code only in the JVM's map file, or nowhere.
    const bool isGenerated = origin.source.startsWith("perf-"_L1);
    return whyNothingCaptured(profile).value_or(MissingCode{
        .reason = isGenerated ? Reason::UnprintedJvmCode : Reason::NativeCode, .profiler = profile.profiler});
}

bool countsInHardware(const Profile& profile)
{
    return profile.profiler == Profiler::Perf && !profile.events.empty() &&
           (profile.events.front().name.contains("cycles"_L1) ||
            profile.events.front().name.contains("instructions"_L1));
}

bool isNative(const Origin& origin)
{
    const QString& source = origin.source;
    return source.contains(".so"_L1) || source.contains("kernel"_L1) || source.contains("vdso"_L1) ||
           source.endsWith(".dll"_L1, Qt::CaseInsensitive) || source.endsWith(".dylib"_L1);
}

} // namespace

std::optional<MissingCode> whyNoCode(const Profile& profile, const Region& region)
{
    switch (region.body) {
    case RegionBody::Instructions: return std::nullopt;
    case RegionBody::HexDump: return MissingCode{Reason::UndecodedHex};
    case RegionBody::TooBig:
        return MissingCode{
            .reason = Reason::RegionTooBig, .lines = region.withheldLines.value_or(0), .profiler = profile.profiler};
    case RegionBody::OnlyComments: return MissingCode{Reason::OnlyComments};
    case RegionBody::NoAddresses: return MissingCode{Reason::NoAddresses};
    case RegionBody::Native: return whyNative(profile, region.origin);
    case RegionBody::Empty: break;
    }
    return MissingCode{region.isCut ? Reason::RegionCut : Reason::RegionEmpty};
}

MissingCode whyNoCode(const Profile& profile, const Origin& unprinted)
{
    if (isNative(unprinted) || profile.capture != Capture::Processed)
        return whyNative(profile, unprinted);
    return {.reason = Reason::BelowThreshold, .threshold = profile.threshold, .profiler = profile.profiler};
}

std::optional<MissingCode> whyNoCode(const Benchmark& benchmark, const Fork& fork)
{
    if (!fork.profile)
        return whyNoCode(benchmark).value_or(MissingCode{fork.failed ? Reason::ForkFailed : Reason::NoReportForFork});
    const Profile& profile = *fork.profile;
    if (!profile.regions.empty())
        return std::nullopt;
    if (const auto missing = whyNothingCaptured(profile))
        return missing;
    if (profile.hasLoneComments)
        return MissingCode{Reason::OnlyComments};
    if (profile.hottestRegions.labels.empty() && !profile.threshold && !profile.lacksSamples)
        return MissingCode{Reason::ReportCut};
    if (profile.hottestRegions.labels.empty() && benchmark.setup.mode == Mode::SingleShot)
        return MissingCode{Reason::SingleShot};
    if (profile.lacksSamples)
        return MissingCode{countsInHardware(profile) ? Reason::NoHardwareSamples : Reason::NoSamples};
    return MissingCode{.reason = Reason::NoHotRegion, .threshold = profile.threshold, .profiler = profile.profiler};
}

std::optional<MissingCode> whyNoCode(const Benchmark& benchmark)
{
    if (std::ranges::any_of(benchmark.forks, [](const Fork& fork) { return fork.profile.has_value(); }))
        return std::nullopt;
    if (benchmark.setup.lacksDisassembler)
        return MissingCode{Reason::NoDisassembler};
    if (benchmark.score && benchmark.setup.isUnforked)
        return MissingCode{Reason::NoFork};
    if (benchmark.score && !benchmark.setup.isProfiled)
        return MissingCode{Reason::NoProfiler};
    if (std::ranges::any_of(benchmark.forks, &Fork::failed))
        return MissingCode{Reason::RunFailed};
    return MissingCode{benchmark.run.isOneOfSeveral ? Reason::RunCutShort : Reason::RunUnfinished};
}

std::optional<MissingCode> whyNoCode(const ForkRef& fork)
{
    return fork.profile().regions.empty() ? whyNoCode(fork.benchmark(), fork.fork()) : std::nullopt;
}

} // namespace asmheat
