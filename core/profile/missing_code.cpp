#include "core/profile/missing_code.h"

#include "core/support/text.h"

#include <algorithm>

namespace asmheat {

namespace {

QString installHsdis()
{
    return u"Put the hsdis plug-in into the JDK's lib folder, and record again."_s;
}

std::optional<Explanation> explainCapture(const Profile& profile)
{
    if (profile.capture == Capture::Skipped)
        return Explanation{u"The run was told to record no assembly."_s, u"Record without skipAsm=true."_s};
    if (profile.capture == Capture::NoAddressLines)
        return Explanation{u"The JVM printed no assembly, most likely for lack of a disassembler."_s, installHsdis()};
    return std::nullopt;
}

Explanation explainNative(const Profile& profile, const Origin& origin)
{
    if (auto explanation = explainCapture(profile))
        return *explanation;
    // perf finds generated code only in the JVM's map file, or nowhere.
    if (origin.source.startsWith("perf-"_L1))
        return {u"The JVM generated this code, but printed no assembly for it."_s, installHsdis()};
    return {u"This is not code that the JVM compiled, so the log has no assembly for it."_s,
            u"To see native code, record with savePerfBin=true and open that file with perf annotate."_s};
}

bool isNative(const Origin& origin)
{
    const QString& source = origin.source;
    return source.contains(".so"_L1) || source.contains("kernel"_L1) || source.contains("vdso"_L1) ||
           source.endsWith(".dll"_L1, Qt::CaseInsensitive) || source.endsWith(".dylib"_L1);
}

QString thresholdText(const Profile& profile)
{
    return profile.threshold ? u"JMH's threshold of %1%"_s.arg(*profile.threshold) : u"JMH's threshold"_s;
}

} // namespace

QString Explanation::text() const
{
    return (cause + u' ' + remedy).trimmed();
}

std::optional<Explanation> explainRegion(const Profile& profile, const Region& region)
{
    switch (region.body) {
    case RegionBody::Instructions: return std::nullopt;
    case RegionBody::HexDump:
        return Explanation{
            u"The JVM had no disassembler and printed bytes, which read as none of x86-64, AArch64 and RISC-V."_s,
            u"Name the instruction set with --isa or in the View menu, or record with hsdis."_s};
    case RegionBody::TooBig: {
        const std::int64_t lines = region.withheldLines.value_or(0);
        const QString cause = u"JMH found this region too big to print: it has %1."_s.arg(counted(lines, u"line"));
        // JMH counts all that the JVM printed between two of its addresses, whole other methods included.
        if (constexpr std::int64_t mostWorthPrinting = 100'000; lines > mostWorthPrinting)
            return Explanation{cause, u"Record with -prof perfasm:saveLog=true and add that file."_s};
        return Explanation{
            cause, u"Record with -prof perfasm:tooBigThreshold=%1, or with saveLog=true and add that file."_s.arg(
                       (lines / 1000 + 2) * 1000)};
    }
    case RegionBody::Native: return explainNative(profile, region.origin);
    case RegionBody::Empty: break;
    }
    return Explanation{region.isCut ? u"The log breaks off before this region's code."_s
                                    : u"The log has no instructions for this region."_s};
}

Explanation explainUnprinted(const Profile& profile, const Origin& origin)
{
    if (isNative(origin) || profile.capture != Capture::Processed)
        return explainNative(profile, origin);
    return {u"This region is below %1, so the log lists it without its code."_s.arg(thresholdText(profile)),
            u"Record with -prof perfasm:hotThreshold=0.01, or join a method's regions with mergeMethods=true or a "
            "larger mergeMargin=. The file of saveLog=true has all the code."_s};
}

std::optional<Explanation> explainFork(const Benchmark& benchmark, const Fork& fork)
{
    if (!fork.profile) {
        if (auto explanation = explainBenchmark(benchmark))
            return explanation;
        if (fork.failed)
            return Explanation{u"This fork failed and left no report."_s, u"The log holds its exception."_s};
        return Explanation{u"The log has no report that can be tied to this fork."_s};
    }
    const Profile& profile = *fork.profile;
    if (!profile.regions.empty())
        return std::nullopt;
    if (auto explanation = explainCapture(profile))
        return explanation;
    if (!profile.hottestRegions.labels.empty() || profile.threshold) {
        if (benchmark.setup.mode == Mode::SingleShot && profile.hottestRegions.labels.empty())
            return Explanation{u"A single shot is too short to be sampled."_s,
                               u"Record in another mode, such as -bm avgt."_s};
        return Explanation{u"No region reached %1, so none was printed."_s.arg(thresholdText(profile)),
                           u"Record with -prof perfasm:hotThreshold=0.01 or mergeMethods=true."_s};
    }
    return Explanation{u"The report breaks off before its first region."_s};
}

std::optional<Explanation> explainBenchmark(const Benchmark& benchmark)
{
    if (std::ranges::any_of(benchmark.forks, [](const Fork& fork) { return fork.profile.has_value(); }))
        return std::nullopt;
    if (benchmark.score)
        return Explanation{u"This benchmark has no perfasm report."_s, u"Run it with -prof perfasm."_s};
    if (std::ranges::any_of(benchmark.forks, &Fork::failed))
        return Explanation{u"A fork failed, and JMH printed no report."_s, u"Mend the failure, and record again."_s};
    return Explanation{u"The log ends before this benchmark's report, which JMH prints after the last fork."_s,
                       u"Let the run finish."_s};
}

} // namespace asmheat
