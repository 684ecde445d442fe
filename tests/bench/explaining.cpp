#include "core/pages/overview.h"
#include "core/profile/profile.h"
#include "tests/bench/measure.h"
#include "tests/support/logs.h"

using namespace Qt::StringLiterals;

namespace asmheat::bench {

namespace {

/// Each method calls two others, as in a heap.
QByteArray runOfMethods(int methods)
{
    QByteArray report;
    const QString heat = QString::number(20.0 / methods, 'f', 2) + u'|';
    for (int index = 1; index <= methods; ++index) {
        QStringList lines(20, u"inc %eax ; - a.A::m%1@0 (line 2)"_s.arg(index));
        for (const int callee : {2 * index, 2 * index + 1})
            lines << u"call 0x7f0000000010 ;*invokestatic m%2\n ; - a.A::m%1@1 (line 3)\n ; {static_call}"_s.arg(index)
                         .arg(callee)
                  << heat + u"inc %ebx"_s;
        report += test::methodText("a.A::m" + QByteArray::number(index), lines << u"ret"_s, index);
    }
    return test::runText({report});
}

QByteArray runOfOneLoop(int instructions)
{
    const QStringList patterns{u"mov 0x10(%rsi,%r9,4),%eax"_s, u"imul %eax,%ebx"_s, u"mov %ebx,0x8(%rsp)"_s,
                               u"xor %ebx,%ecx ; - a.A::run@0 (line 2)"_s};
    QStringList lines;
    for (int index = 0; index < instructions; ++index)
        lines << (index % (instructions / 500) == 0 ? u"0.18|"_s : QString()) + patterns[index % countOf(patterns)];
    return test::runText({test::regionText(lines << u"inc %r9d"_s << u"cmp %r8d,%r9d"_s << u"jl @0"_s)});
}

Work asmheatDoing(const QString& command, const QString& path)
{
    return running(programCommand(u"asmheat"_s, {command, path}));
}

void reportGrowthOfExplaining(Bench& bench, const QString& what, const QByteArray& small, const QByteArray& large)
{
    const auto explaining = [](const QByteArray& text) { return [&text] { explanationOf(test::parsed(text), 0); }; };
    const auto [more, less] = millisecondsOf(explaining(large), explaining(small));
    bench.report(u"explain, ten times the "_s + what, more, u"a tenth"_s, less, u"ms"_s, 15);
    const auto memoryFor = [&bench](const QByteArray& text) {
        return peakMegabytesOf(programCommand(u"asmheat"_s, {u"explain"_s, bench.fileOf(text, 0)}));
    };
    const double least = memoryFor(runOfMethods(1));
    bench.report(u"the same: memory"_s, memoryFor(large) - least, u"a tenth"_s, memoryFor(small) - least, u"MB"_s, 15);
}

} // namespace

void benchExplaining(Bench& bench)
{
    const QString path =
        test::hasCorpus() ? test::corpusPath(u"causes/csv-1.log"_s) : test::fixturePath(u"binutils-jdk17-saved.log"_s);
    const auto [withTree, opening] =
        millisecondsOf([&path] { callTreeOf(test::forkOf(test::fixture(path))); }, [&path] { test::fixture(path); });
    bench.report(u"opening, with the tree and decisions"_s, withTree, u"opening"_s, opening, u"ms"_s, 2);
    for (const QString& each : {path, test::fixturePath(u"pair-inline-b.log"_s)}) {
        const auto [explain, summary] =
            millisecondsOf(asmheatDoing(u"explain"_s, each), asmheatDoing(u"summary"_s, each));
        bench.report(u"explain "_s + each.section(u'/', -1), explain, u"summary"_s, summary, u"ms"_s, 3);
    }
    reportGrowthOfExplaining(bench, u"methods"_s, runOfMethods(200), runOfMethods(2000));
    reportGrowthOfExplaining(bench, u"loop"_s, runOfOneLoop(5'000), runOfOneLoop(50'000));
}

} // namespace asmheat::bench
