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
    return whyNothingCaptured(profile).value_or(
        MissingCode{isGenerated ? Reason::UnprintedJvmCode : Reason::NativeCode});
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
        return MissingCode{.reason = Reason::RegionTooBig, .lines = region.withheldLines.value_or(0)};
    case RegionBody::Native: return whyNative(profile, region.origin);
    case RegionBody::Empty: break;
    }
    return MissingCode{region.isCut ? Reason::RegionCut : Reason::RegionEmpty};
}

MissingCode whyNoCode(const Profile& profile, const Origin& unprinted)
{
    if (isNative(unprinted) || profile.capture != Capture::Processed)
        return whyNative(profile, unprinted);
    return {Reason::BelowThreshold, profile.threshold};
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
    if (profile.hottestRegions.labels.empty() && !profile.threshold)
        return MissingCode{Reason::ReportCut};
    if (profile.hottestRegions.labels.empty() && benchmark.setup.mode == Mode::SingleShot)
        return MissingCode{Reason::SingleShot};
    return MissingCode{Reason::NoHotRegion, profile.threshold};
}

std::optional<MissingCode> whyNoCode(const Benchmark& benchmark)
{
    if (std::ranges::any_of(benchmark.forks, [](const Fork& fork) { return fork.profile.has_value(); }))
        return std::nullopt;
    if (benchmark.score)
        return MissingCode{Reason::NoProfiler};
    return MissingCode{std::ranges::any_of(benchmark.forks, &Fork::failed) ? Reason::RunFailed : Reason::RunUnfinished};
}

} // namespace asmheat
