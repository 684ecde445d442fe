#include "core/wording/caution_text.h"

#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

CautionText notWarmText(const NotWarm& found)
{
    const QString longer = found.warmups ? u"for longer, as with -wi %1"_s.arg(*found.warmups) : u"for longer (-wi)"_s;
    QStringList parts;
    if (found.interpreted >= 1)
        parts << u"%1% of the samples are in the interpreter"_s.arg(fixed(found.interpreted, 0));
    if (found.profiling >= 1)
        parts << (parts.isEmpty() ? u"%1% of the samples are in C1's profiling code"_s
                                  : u"%1% in C1's profiling code"_s)
                     .arg(fixed(found.profiling, 0));
    if (parts.isEmpty() && !found.drift)
        return {u"not-warm"_s,
                u"The JVM's logging holds %1% of the samples, so the JIT may still have been compiling."_s.arg(
                    fixed(found.logging, 0)),
                u"Printing the code slows the warm-up, so warm up %1."_s.arg(longer)};
    if (parts.isEmpty())
        return {u"not-warm"_s,
                u"The later iterations all beat the earlier ones, and are %1 times as fast."_s.arg(
                    factorText(found.drift.value_or(1))),
                u"The benchmark may not be warm yet. Warm up %1."_s.arg(longer)};
    return {u"not-warm"_s, u"The JIT has not finished with this code: %1."_s.arg(listed(parts)),
            u"Warm up %1, and check that no flag or annotation holds the JIT back."_s.arg(longer)};
}

CautionText notCompiledText(const NotCompiled& found)
{
    QStringList parts;
    if (found.interpreted >= 5)
        parts << u"%1% of the samples are in the interpreter"_s.arg(fixed(found.interpreted, 0));
    if (found.inC1 >= 5)
        parts << u"%1% of the samples are in C1's code, which the optimising compiler has not replaced"_s.arg(
            fixed(found.inC1, 0));
    const QString title = listed(parts) + u". The scores are flat, so more warm-up is unlikely to help."_s;
    if (!found.reason.isEmpty())
        return {u"not-compiled"_s, title,
                u"The JIT gave up on %1: “%2”."_s.arg(shortMethod(found.method), found.reason)};
    return {
        u"not-compiled"_s, title,
        u"A flag or @CompilerControl may hold the JIT back, or it gave up on a method, as it does beyond 8,000 bytes of bytecode. -XX:+PrintCompilation shows which."_s};
}

QString littleCodeAdvice(const Report& report)
{
    if (report.samples)
        return std::ranges::any_of(report.samples->all,
                                   [](const Samples::Sample& sample) { return sample.address.has_value(); })
                   ? u"The HotSpot log does not print the code that ran."_s
                   : u"The samples have no addresses, which async-profiler adds with features=pcaddr."_s;
    return report.profiler == Profiler::Perf ? u"asmheat record keeps all the code and every sample."_s
                                             : u"A lower hotThreshold= prints more, given the disassembler hsdis."_s;
}

} // namespace

CautionText describeCaution(const ForkRef& fork, const Caution& caution)
{
    const Benchmark& benchmark = fork.benchmark();
    const Overloaded describe{
        [](const EmptyBenchmark& found) -> CautionText {
            const auto names = mapped(found.ofGroup, &Method::simpleName);
            return {
                u"empty-benchmark"_s,
                names.isEmpty() ? u"Only JMH's own loop is left, so the score measures none of the benchmark's work."_s
                                : u"Of the group's %1 %2, only JMH's own loop is left."_s.arg(
                                      names.size() > 1 ? u"methods"_s : u"method"_s, listed(names)),
                u"Return the result or give it to a Blackhole, and take the inputs from fields that are not final."_s};
        },
        [](const NotWarm& found) { return notWarmText(found); },
        [](const NotCompiled& found) { return notCompiledText(found); },
        [&](const Noisy& found) -> CautionText {
            const QString score = benchmark.forks.size() == 1
                                      ? u"This fork's score"_s
                                      : u"The score of fork %1"_s.arg(numberOfFork(benchmark, fork.forkIndex));
            return {u"noisy"_s, u"%1 is uncertain by ±%2%."_s.arg(score, fixed(found.error, 0)),
                    u"Measure more iterations (-i), on a machine that does nothing else."_s};
        },
        [&](const FewSamples& found) -> CautionText {
            return {u"few-samples"_s,
                    u"The profile has only %1, so small shares are rough."_s.arg(counted(found.count, u"sample")),
                    fork.log->slice ? u"A longer run, or a larger part of it, has more."_s
                                    : u"Measure for longer (-r or -i)."_s};
        },
        [&](const ForksDiffer& found) -> CautionText {
            const auto code = found.ranSameCode.transform(
                [](bool isSame) { return isSame ? u", with the same hot code"_s : u", and ran different hot code"_s; });
            return {u"forks-differ"_s,
                    u"The forks differ: %1 took %2 times as long as %3%4."_s.arg(
                        forkTitle(benchmark, found.spread.worst).toLower(), factorText(1 + found.spread.percent / 100),
                        forkTitle(benchmark, found.spread.best).toLower(), code.value_or(QString())),
                    fork.fork().report ? u"The profile below is of one fork."_s : u"A verdict needs several forks."_s};
        },
        [&](const LittleCode& found) -> CautionText {
            const QString gap = std::ranges::any_of(fork.report().regions, &Region::hidesHeat)
                                    ? u"in a hex dump JMH shows only those that fall on the start of a line"_s
                                    : u"the log ties only %1% to instructions"_s.arg(fixed(found.printed, 0));
            return {u"little-code"_s,
                    u"Compiled Java holds %1% of the samples, but %2."_s.arg(fixed(found.compiled, 0), gap),
                    littleCodeAdvice(fork.report())};
        },
        [](const MissingTime& found) -> CautionText {
            return {u"missing-time"_s,
                    u"The samples cover only %1% of the benchmark's time, and the shares below are of that part."_s.arg(
                        fixed(found.covered, 0)),
                    u"The rest may be waiting, which async-profiler samples with wall=10ms."_s};
        }};
    return std::visit(describe, caution);
}

} // namespace asmheat
