#include "core/wording/explanation.h"

#include "core/support/text.h"

namespace asmheat {

namespace {

Explanation explainTooBig(std::int64_t lines)
{
    const QString cause = u"JMH found this region too big to print: it has %1."_s.arg(counted(lines, u"line"));
    // JMH counts all that the JVM printed between two of its addresses, whole other methods included.
    if (constexpr std::int64_t mostWorthPrinting = 100'000; lines > mostWorthPrinting)
        return {cause, u"Record with -prof perfasm:saveLog=true and add that file."_s};
    return {cause, u"Record with -prof perfasm:tooBigThreshold=%1, or with saveLog=true and add that file."_s.arg(
                       (lines / 1000 + 2) * 1000)};
}

} // namespace

Explanation explain(const std::optional<MissingCode>& missing)
{
    if (!missing)
        return {};
    const QString installHsdis = u"Put the hsdis plug-in into the JDK's lib folder, and record again."_s;
    const QString threshold =
        missing->threshold ? u"JMH's threshold of %1%"_s.arg(*missing->threshold) : u"JMH's threshold"_s;
    switch (missing->reason) {
        using enum MissingCode::Reason;
    case AssemblySkipped: return {u"The run was told to record no assembly."_s, u"Record without skipAsm=true."_s};
    case NoDisassembler:
        return {u"The JVM printed no assembly, most likely for lack of a disassembler."_s, installHsdis};
    case UnprintedJvmCode: return {u"The JVM generated this code, but printed no assembly for it."_s, installHsdis};
    case NativeCode:
        return {u"This is not code that the JVM compiled, so the log has no assembly for it."_s,
                u"To see native code, record with savePerfBin=true and open that file with perf annotate."_s};
    case UndecodedHex:
        return {u"The JVM had no disassembler and printed bytes, which read as none of x86-64, AArch64 and RISC-V."_s,
                u"Name the instruction set with --isa or in the View menu, or record with hsdis."_s};
    case RegionTooBig: return explainTooBig(missing->lines);
    case RegionCut: return {u"The log breaks off before this region's code."_s};
    case RegionEmpty: return {u"The log has no instructions for this region."_s};
    case BelowThreshold:
        return {u"This region is below %1, so the log lists it without its code."_s.arg(threshold),
                u"Record with -prof perfasm:hotThreshold=0.01, or join a method's regions with mergeMethods=true or a "
                "larger mergeMargin=. The file of saveLog=true has all the code."_s};
    case NoHotRegion:
        return {u"No region reached %1, so none was printed."_s.arg(threshold),
                u"Record with -prof perfasm:hotThreshold=0.01 or mergeMethods=true."_s};
    case SingleShot:
        return {u"A single shot is too short to be sampled."_s, u"Record in another mode, such as -bm avgt."_s};
    case ReportCut: return {u"The report breaks off before its first region."_s};
    case ForkFailed: return {u"This fork failed and left no report."_s, u"The log holds its exception."_s};
    case NoReportForFork: return {u"The log has no report that can be tied to this fork."_s};
    case NoProfiler: return {u"This benchmark has no perfasm report."_s, u"Run it with -prof perfasm."_s};
    case RunFailed: return {u"A fork failed, and JMH printed no report."_s, u"Mend the failure, and record again."_s};
    case RunUnfinished:
        return {u"The log ends before this benchmark's report, which JMH prints after the last fork."_s,
                u"Let the run finish."_s};
    }
    Q_UNREACHABLE_RETURN({});
}

} // namespace asmheat
