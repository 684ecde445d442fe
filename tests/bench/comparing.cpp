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

Work comparing(int instructions)
{
    return [log = generatedRun(instructions)] {
        const LogPtr fresh = test::parsed(log->text); // A log keeps what has been worked out from it.
        compare(Side(test::forkOf(fresh, 0)), Side(test::forkOf(fresh, 1)));
    };
}

Work grouping(int forks)
{
    return [text = test::runOfShapes(forks, forks)] { shapesOf(test::parsed(text), 0); };
}

} // namespace

LogPtr generatedRun(int instructions)
{
    return test::parsed(test::runText({generatedRegion(instructions, false), generatedRegion(instructions, true)}));
}

void benchComparing(Bench& bench)
{
    const auto [many, few] = millisecondsOf(grouping(1000), grouping(100));
    bench.report(u"shapes of 100 differing forks"_s, few, u"md5sum of 200 MB"_s, bench.hashingOfSuite(), u"ms"_s, 1);
    bench.report(u"shapes of 1,000 differing forks"_s, many, u"100 forks"_s, few, u"ms"_s, 15);
    const auto [large, small] = millisecondsOf(comparing(50'000), comparing(5'000));
    bench.report(u"compare, 5,000 instructions a side"_s, small, u"a tenth of a second"_s, 100, u"ms"_s, 1);
    bench.report(u"compare, 50,000 instructions a side"_s, large, u"5,000 a side"_s, small, u"ms"_s, 20);
}

} // namespace asmheat::bench
