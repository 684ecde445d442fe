#include "core/compare/comparison.h"
#include "core/compare/shapes.h"
#include "tests/bench/measure.h"
#include "tests/support/logs.h"

#include <QRandomGenerator>

namespace asmheat::bench {

namespace {

/// Blocks of eight instructions. With `isEdited`, one instruction in fifty is another.
QByteArray generatedRegion(int instructions, bool isEdited)
{
    const QStringList patterns{u"add $%1,%eax"_s, u"mov %1(%rsi),%ecx"_s, u"imul $%1,%ecx,%edx"_s, u"cmp $%1,%edx"_s};
    QRandomGenerator random(1);
    QStringList lines;
    for (int index = 0; index < instructions; ++index) {
        const QString line = index % 8 == 7 ? u"jne @%1"_s.arg(std::max(0, index - 7 + 8 * random.bounded(-3, 6)))
                                            : patterns[random.bounded(countOf(patterns))].arg(random.bounded(16));
        lines << u"0.01|"_s + (isEdited && index % 50 == 0 ? u"neg %ebx"_s : line);
    }
    return test::regionText(lines);
}

double millisecondsToCompare(int instructions)
{
    const LogPtr log = generatedRun(instructions);
    return millisecondsOf([&log] { compare(Side(test::forkOf(log, 0)), Side(test::forkOf(log, 1))); });
}

} // namespace

LogPtr generatedRun(int instructions)
{
    return test::parsed(test::runText({generatedRegion(instructions, false), generatedRegion(instructions, true)}));
}

void benchComparing(Bench& bench)
{
    // The forks of two different runs, over and over, as the forks of one.
    auto forks = std::make_shared<Log>(
        *test::parsed(test::bytesOf(u":/example/g1.log"_s) + test::bytesOf(u":/example/parallel.log"_s)));
    std::vector<Fork> all;
    for (const Benchmark& benchmark : forks->benchmarks)
        std::ranges::copy(benchmark.forks, std::back_inserter(all));
    forks->benchmarks.front().forks.clear();
    for (int fork = 0; fork < 100; ++fork)
        forks->benchmarks.front().forks.push_back(all[fork % all.size()]);
    bench.report(u"reading 100 forks, and their shapes"_s,
                 millisecondsOf([&forks] { shapesOf(test::parsed(forks->text), 0); }), u"md5sum of 200 MB"_s,
                 bench.hashingOfSuite(), u"ms"_s, 1);
    const double small = millisecondsToCompare(5'000);
    bench.report(u"compare, 5,000 instructions a side"_s, small, u"a tenth of a second"_s, 100, u"ms"_s, 1);
    bench.report(u"compare, 50,000 instructions a side"_s, millisecondsToCompare(50'000), u"5,000 a side"_s, small,
                 u"ms"_s, 20);
}

} // namespace asmheat::bench
