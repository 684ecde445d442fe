#include "core/wording/explanation.h"

#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

Explanation explainTooBig(std::int64_t lines, const QString& profiler)
{
    const QString cause = u"JMH found this region too big to print: it has %1."_s.arg(counted(lines, u"line"));
    // JMH counts all that the JVM printed between two of its addresses, whole other methods included.
    if (constexpr std::int64_t mostWorthPrinting = 100'000; lines > mostWorthPrinting)
        return {cause, u"Record with -prof %1:saveLog=true and add that file."_s.arg(profiler)};
    return {cause,
            u"Record with -prof %1:tooBigThreshold=%2, or with saveLog=true and add that file."_s.arg(profiler).arg(
                (lines / 1000 + 2) * 1000)};
}

} // namespace

Explanation explain(const std::optional<MissingCode>& missing)
{
    if (!missing)
        return {};
    const QString installHsdis = u"Put the hsdis plug-in into the JDK's lib folder, and record again."_s;
    const QString profiler = profilerName(missing->profiler);
    const QString threshold =
        missing->threshold ? u"JMH's threshold of %1%"_s.arg(*missing->threshold) : u"JMH's threshold"_s;
    switch (missing->reason) {
        using enum MissingCode::Reason;
    case AssemblySkipped: return {u"The run was told to record no assembly."_s, u"Record without skipAsm=true."_s};
    case NoDisassembler:
        return {u"The JVM printed no assembly, most likely for lack of a disassembler."_s, installHsdis};
    case OnlyStacks:
        return {u"A JFR file holds no machine code."_s,
                u"The HotSpot log of the same JVM adds the instructions, their loops and more findings."_s};
    case OldJdk:
        return {u"This JDK printed no machine code, so there are no instructions and few findings."_s,
                u"Record with JDK 13 or later, or with JDK 11 and its hsdis plug-in."_s};
    case NothingCompiled:
        return {u"No sample is in code that the JVM printed, so there are no instructions to show."_s};
    case FilesDamaged:
        return {u"The recording's files of this fork are damaged."_s, u"Copy it again, or record anew."_s};
    case JfrNotAdded:
        return {u"The samples of this benchmark are in the files of its profiler."_s,
                u"Add its JFR file (--with). async-profiler writes one with output=jfr."_s};
    case UnprintedJvmCode: return {u"The JVM generated this code, but printed no assembly for it."_s, installHsdis};
    case NativeCode:
        return {u"This is not code that the JVM compiled, so the log has no assembly for it."_s,
                missing->profiler == Profiler::Perf
                    ? u"To see native code, record with savePerfBin=true and open that file with perf annotate."_s
                    : QString()};
    case UndecodedHex:
        return {u"The JVM had no disassembler and printed bytes, which read as none of x86-64, AArch64 and RISC-V."_s,
                u"Name the instruction set with --isa or in the View menu, or record with hsdis."_s};
    case RegionTooBig: return explainTooBig(missing->lines, profiler);
    case RegionCut: return {u"The log breaks off before this region's code."_s};
    case RegionEmpty: return {u"The log has no instructions for this region."_s};
    case BelowThreshold:
        return {u"This region is below %1, so the log lists it without its code."_s.arg(threshold),
                u"Record with -prof %1:hotThreshold=0.01, or join a method's regions with mergeMethods=true or a "
                "larger mergeMargin=. The file of saveLog=true has all the code."_s.arg(profiler)};
    case NoHotRegion:
        return {u"No region reached %1, so none was printed."_s.arg(threshold),
                u"Record with -prof %1:hotThreshold=0.01 or mergeMethods=true."_s.arg(profiler)};
    case SingleShot:
        return {u"A single shot is too short to be sampled."_s, u"Record in another mode, such as -bm avgt."_s};
    case NoSamples:
        return {u"No samples were counted."_s,
                u"Check that the profiler works on this machine, and that the event occurs while JMH measures."_s};
    case NoHardwareSamples:
        return {u"No samples were counted, as happens on hybrid Intel processors and without hardware counters."_s,
                u"Record with -prof perfasm:events=cpu-clock."_s};
    case OnlyComments:
        return {
            u"The lines hold no instructions, only addresses and comments."_s,
            u"Open the whole output, with the lines between these. If it has none, record with the hsdis plug-in."_s};
    case NoAddresses:
        return {u"The lines of this region have no addresses, so they are not read as code."_s,
                u"Open the lines as JMH printed them, each with its 0x…: address."_s};
    case NoFork:
        return {u"This benchmark ran without a fork, and perfasm needs one."_s, u"Run it with -f 1 -prof perfasm."_s};
    case ReportCut: return {u"The report breaks off before its first region."_s};
    case ForkFailed: return {u"This fork failed and left no report."_s, u"The log holds its exception."_s};
    case NoReportForFork: return {u"The log has no report that can be tied to this fork."_s};
    case NoProfiler:
        return {u"This benchmark has scores, but no profile."_s,
                u"Run it with asmheat record, or with -prof perfasm."_s};
    case RunFailed: return {u"A fork failed, so there is no report."_s, u"Mend the failure, and record again."_s};
    case RunCutShort:
        return {u"This run breaks off before the benchmark's report, which JMH prints after the last fork."_s};
    case RunUnfinished:
        return {u"The log ends before this benchmark's report, which JMH prints after the last fork."_s,
                u"Let the run finish."_s};
    }
    Q_UNREACHABLE_RETURN({});
}

} // namespace asmheat
