#include "core/compare/block_change.h"
#include "core/compare/loop_excerpts.h"
#include "core/pages/changes_page.h"
#include "core/read/load.h"
#include "core/wording/change_text.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

using namespace Qt::StringLiterals;

namespace asmheat::test {

namespace {

class ChangesTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aPairLeadsWithItsCause_data()
    {
        QTest::addColumn<QString>("start");
        QTest::newRow("gc-barrier")
            << u"The loop at MemoryBench.java:83 runs a GC barrier with tests and slow paths only in pair-gc-barrier-a.log"_s;
        QTest::newRow("superword")
            << u"The loop at ArrayBench.java:59 uses 256-bit vectors in pair-superword-a.log, and is scalar"_s;
        QTest::newRow("inline")
            << u"The difference in the scores may only be noise. CallBench.mix is inlined in pair-inline-a.log, and called in pair-inline-b.log."_s;
        QTest::newRow("rerun") << u"The difference in the scores may only be noise. Nothing changed in the hot code."_s;
    }

    void aPairLeadsWithItsCause()
    {
        QFETCH(const QString, start);
        QCOMPARE(ChangesPage(comparePair(QString::fromLatin1(QTest::currentDataTag()))).lead().left(start.size()),
                 start);
    }

    void aBarrierIsNamedOnItsOwnSideEvenWithoutScores()
    {
        const auto withoutScores = [](const QString& name) {
            static const QRegularExpression score(u"\n(Iteration|.*(±|avgt  )).*"_s);
            const QString text = QString::fromUtf8(contentsOf(fixturePath(name))).remove(score);
            return parseLog(name, text.toUtf8()).value_or(nullptr);
        };
        const LogPtr g1 = withoutScores(u"pair-gc-barrier-a.log"_s);
        const LogPtr parallel = withoutScores(u"pair-gc-barrier-b.log"_s);
        for (const Comparison& comparison : {compareLogs(g1, parallel), compareLogs(parallel, g1)})
            QVERIFY(ChangesPage(comparison).lead().endsWith(u"slow paths only in pair-gc-barrier-a.log."_s));
    }

    void aTierIsNamedOnlyOnTheSideThatRunsInIt()
    {
        const auto logOf = [](const QString& name, int interpreted, double score) {
            const QByteArray tables =
                u"PrintAssembly processed: 9 total address lines.\n Column 1: cpu-clock (18100 events)\n\n"
                "....[Hottest Methods (after inlining)]....\n %1.00%  interpreter  iload\n"
                " %2.00%  c2, level 4  a.Bench::run, version 2, compile id 5\n"
                "..........\n 100.00%  <totals>\n"_s.arg(interpreted)
                    .arg(100 - interpreted)
                    .toUtf8();
            const QByteArray text = scoresText("run", {score}) + "\nSecondary result \"a.Bench.run:asm\":\n" + tables;
            return parseLog(name, text).value_or(nullptr);
        };
        const auto leadOf = [&](double ofInterpreted, double ofCompiled) {
            return ChangesPage(compareLogs(logOf(u"cold"_s, 80, ofInterpreted), logOf(u"warm"_s, 19, ofCompiled)))
                .lead();
        };
        QVERIFY2(leadOf(1000, 100).startsWith(u"Only cold runs much of its code in the interpreter"_s),
                 qPrintable(leadOf(1000, 100)));
        QVERIFY2(!leadOf(100, 1000).contains(u"runs much"_s), qPrintable(leadOf(100, 1000)));
    }

    void throughputOfOtherThreadsIsComparedByShares()
    {
        const auto onThreads = [](const QByteArray& count) {
            return parsed(contentsOf(fixturePath(u"pair-superword-a.log"_s))
                              .replace("Average time, time/op", "Throughput, ops/time")
                              .replace("ns/op", "ops/ms")
                              .replace("# Threads: 1 ", "# Threads: " + count + ' '));
        };
        QVERIFY(timeChangesOf(compareLogs(onThreads("1"), onThreads("1")), std::nullopt).isOfTime);
        QVERIFY(!timeChangesOf(compareLogs(onThreads("1"), onThreads("16")), std::nullopt).isOfTime);
    }

    void logsOfTwoCheckoutsAreNamedByWhereTheyDiffer()
    {
        const auto forkIn = [](const QString& path) {
            return forkOf(parseLog(path, scoresText("run", {1})).value_or(nullptr));
        };
        const auto [left, right] = sideNames({forkIn(u"/p/old/target/jmh.log"_s), forkIn(u"/p/new/target/jmh.log"_s)});
        QCOMPARE(left, u"old/target/jmh.log"_s);
        QCOMPARE(right, u"new/target/jmh.log"_s);
    }

    void thePartsAddUpToTheScoresWhicheverLogsAreCompared()
    {
        std::vector<ForkRef> forks;
        for (const auto names = everyLog(u"causes/"_s); const QString& name : names) {
            if (const auto fork = Place{fixture(name)}.resolved().forkRef())
                forks.push_back(*fork);
        }
        int timed = 0;
        for (const auto& [left, right] : forks | std::views::pairwise) {
            const ChangesPage page(compare(Side(left), Side(right)));
            QVERIFY2(!page.lead().isEmpty(), qPrintable(left.log->name));
            const TimeChanges& times = page.changes.times;
            const TimeChanges mirrored = timeChangesOf(compare(Side(right), Side(left)), page.verdict.ratio);
            QCOMPARE(mirrored.parts.size(), times.parts.size());
            double sum = 0;
            for (const TimeChange& part : times.parts)
                sum += part.change();
            QVERIFY2(std::abs(sum - times.change()) <= 1e-9 * (times.whole.left + times.whole.right),
                     qPrintable(left.log->name));
            timed += times.isOfTime ? 1 : 0;
        }
        QCOMPARE_GT(timed, 10);
    }

    void theSameCodeWithAnotherScoreSaysSo()
    {
        const QStringList loop{u"inc %eax"_s, u"90|cmp %eax,%ebx"_s, u"jl @0"_s};
        QVERIFY(ChangesPage(compareLines(loop, loop))
                    .lead()
                    .startsWith(u"The hot code is the same, so the cause lies elsewhere"_s));
    }

    void twoRecordingsOfOneProgramSayThatNothingWasEdited()
    {
        const QTemporaryDir folder;
        ZipEntries entries = entriesOfZip(storedRecording());
        const auto saysSo = [&] {
            const LogPtr again = loadLog(writeZipOf(folder.filePath(u"again.asmheat"_s), entries)).value();
            return ChangesPage(compareLogs(loadLog(storedRecording()).value(), again))
                .lead()
                .contains(u"keep the same sources"_s);
        };
        QVERIFY(saysSo());
        entries[u"console.log"_s].replace(" ns/op", " ms/op").replace(" us/op", " ms/op");
        QVERIFY(saysSo());
        entries[u"sources/bench/Sums.java"_s] += "// edited\n";
        QVERIFY(!saysSo());
    }

    void aFindingOfTheFasterSideIsNoReason()
    {
        const auto leadAfter = [](const QByteArray& score) {
            const QByteArray plain = runText({regionText({u"inc %eax"_s, u"90|cmp %eax,%ebx"_s, u"jl @0"_s})});
            const QByteArray chasing = runText({regionText({u"mov 0x10(%rsi),%rsi"_s, u"90|dec %ecx"_s, u"jne @0"_s})});
            return ChangesPage(compareLogs(parsed(QByteArray(plain).replace(" ns/op", score)),
                                           parsed(QByteArray(chasing).replace(" ns/op", " us/op"))))
                .lead();
        };
        QVERIFY2(leadAfter(" ns/op").contains(u"memory"_s), qPrintable(leadAfter(" ns/op")));
        QVERIFY2(!leadAfter(" ms/op").contains(u"memory"_s), qPrintable(leadAfter(" ms/op")));
    }

    void aMethodIsNotCalledGoneWithoutACompileRecord()
    {
        const QString own = u"inc %eax ; - org.example.Bench::run@0 (line 2)"_s;
        const QString helper = u"imul %ebx,%ecx ; - a.B::help@1 (line 7)\n ; - org.example.Bench::run@2 (line 3)"_s;
        const QString lead =
            ChangesPage(compareLines({own, u"99.9|jmp @0 ; - org.example.Bench::run@9 (line 4)"_s},
                                     {own, u"50|"_s + helper, u"49.9|jmp @0 ; - org.example.Bench::run@9 (line 4)"_s}))
                .lead();
        QVERIFY2(lead.startsWith(u"Only Fork 2 has samples in B.help"_s), qPrintable(lead));
    }

    void whatIsOnlyNumberedAnewHasNotGone_data()
    {
        QTest::addColumn<QString>("method");
        QTest::newRow("Java's lambda") << u"a.B::lambda$cost$%1"_s;
        QTest::newRow("Scala's") << u"a.B::$anonfun$cost$%1"_s;
        QTest::newRow("Kotlin's") << u"a.B::cost$lambda$%1"_s;
        QTest::newRow("an anonymous class") << u"a.B$%1::cost"_s;
    }

    void whatIsOnlyNumberedAnewHasNotGone()
    {
        QFETCH(const QString, method);
        const auto linesWith = [&method](const QString& instruction, int number) {
            return QStringList{
                u"%1 ; - %2@1 (line 7)\n ; - org.example.Bench::run@2 (line 3)"_s.arg(instruction, method.arg(number)),
                u"99.9|jmp @0 ; - org.example.Bench::run@9 (line 4)"_s};
        };
        const ChangesPage page(compareLines(linesWith(u"imul %ebx,%ecx"_s, 6), linesWith(u"not %ecx"_s, 5)));
        QVERIFY2(!page.lead().contains(u"samples"_s) && !page.lead().contains(u" run"_s), qPrintable(page.lead()));
        if (!method.endsWith(u"::cost"_s))
            QCOMPARE(partTitle(page.changes, page.changes.times.parts.at(0)), u"Lambdas in B.cost"_s);
    }

    void reasonsComeByTheirTimeAndShareNoSample()
    {
        for (const QString& name : {u"gc-barrier"_s, u"superword"_s}) {
            const ChangesPage page(comparePair(name));
            const Reasons& reasons = page.changes.reasons;
            QVERIFY(!reasons.empty() && std::ranges::is_sorted(reasons, std::greater(), [](const Reason& each) {
                return std::abs(each.change());
            }));
            std::set<int> taken;
            for (const int sample : reasons | std::views::transform([](const Reason& each) {
                                        return each.samples.left;
                                    }) | std::views::join)
                QVERIFY(taken.insert(sample).second);
        }
    }

    void aLittleVectorCodeOnOneSideIsNoVectorisation()
    {
        const auto runWithCopying = [](const QString& percent) {
            return parsed(
                runText({regionText({u"inc %eax"_s, u"50|cmp %eax,%ebx"_s, u"jl @0"_s}) +
                         methodText("a.A::copy",
                                    {u"vmovdqu (%rsi),%ymm0"_s, percent + u"|vmovdqu %ymm0,(%rdi)"_s, u"ret"_s}, 2)}));
        };
        const Verdict verdict = verdictOf(compareLogs(runWithCopying(u"4"_s), runWithCopying(u"40"_s)));
        QCOMPARE(verdict.code.vectorBits.left, 0);
        QCOMPARE(verdict.code.vectorBits.right, 256);
    }

    void aLibraryMethodHasOneRowWhetherOrNotItsCallerIsKnown()
    {
        const QString inner = u"imul %ebx,%ecx ; - java.util.Inner::work@1 (line 7)"_s;
        const QByteArray inlined =
            regionText({inner + u"\n ; - java.util.Outer::each@2 (line 5)\n ; - org.example.Bench::run@2 (line 3)"_s,
                        u"99|ret"_s});
        const QByteArray apart = methodText("java.util.Inner::work", {inner, u"99|ret"_s}, 1);
        const LogPtr log = parsed(runText({inlined, apart}));
        const TimeChange part = timeChangesOf(compareForks(log, 1, 2), std::nullopt).parts.at(0);
        QCOMPARE(part.method.printed(), u"java.util.Inner::work"_s);
        QCOMPARE(qRound(part.amount.left), 10);
    }

    void clearingAnArrayIsNoVectorisation()
    {
        const QString loop = u"incl (%rbx,%rsi,4)/60|inc %esi/cmp %esi,%edx/jl @0/"_s;
        const QString clearing = u"vmovdqu %ymm0,(%rdi)/35|add $0x20,%rdi/dec %rcx/jge @4/"_s;
        const Verdict verdict =
            verdictOf(compareLines((loop + u"ret"_s).split(u'/'), (loop + clearing + u"ret"_s).split(u'/')));
        QCOMPARE(verdict.code.vectorBits.right, 0);
    }

    void unlikeBlocksAreRemovedAndAdded()
    {
        const Comparison comparison = compareLines(
            u"10|mov %eax,%ebx/shl $0x2,%ebx/xor %ebx,%ecx/10|neg %ecx/or %ecx,%edx/sar %edx/10|not %edx/and %edx,%esi/60|ret"_s
                .split(u'/'),
            u"10|imul %esi,%edi/lea 0x4(%rdi),%r8/mov (%r8),%r9/10|bswap %r9/popcnt %r9,%r10/inc %r10/10|rol %r10/dec %r11/60|hlt"_s
                .split(u'/'));
        QCOMPARE(comparison.hotCount(Change::Replaced) + comparison.hotCount(Change::Operands), 0);
        QCOMPARE_GE(comparison.hotCount(Change::Added), 8);
    }

    void aChangeInCostCoversOneBlockOfEachSide()
    {
        for (const QString& name : {u"gc-barrier"_s, u"superword"_s, u"inline"_s}) {
            const Comparison comparison = comparePair(name);
            const std::vector<BlockChange> changes = blockChangesOf(comparison).changes;
            for (const int index : indicesOf(comparison.pairs)) {
                const auto at = comparison.pairs[index].right;
                const FingerprintedCode* own = at ? comparison.right.compilations[at->compilation] : nullptr;
                const bool startsWarmBlock =
                    own != nullptr && comparison.pairs[index].change != Change::Unseen &&
                    own->percentOf(at->instruction) > 0 &&
                    std::ranges::contains(own->code->graph.blocks, at->instruction,
                                          [](const Block& block) { return block.instructions.begin; });
                QVERIFY2(!startsWarmBlock || std::ranges::contains(changes, index, &BlockChange::firstPair),
                         qPrintable(name));
            }
        }
    }

    void anExcerptOfALoopHasBothSides()
    {
        for (const QString& name : {u"gc-barrier"_s, u"superword"_s, u"inline"_s}) {
            const Comparison comparison = comparePair(name);
            Sides<int> instructions;
            for (const IndexRange excerpt : excerptsOfLoop(comparison, LeftOrRight::Left,
                                                           comparison.left.hottestLoop().value_or(Side::LoopRef()))) {
                for (const int pair : excerpt.indices()) {
                    instructions.left += comparison.pairs[pair].left ? 1 : 0;
                    instructions.right += comparison.pairs[pair].right ? 1 : 0;
                }
            }
            for (const LeftOrRight which : leftAndRight)
                QCOMPARE_GE(instructions[which],
                            comparison.side(which).hottestLoop().value_or(Side::LoopRef()).loop->instructionCount);
        }
    }
};

const bool isChangesTestRegistered = registerTest<ChangesTest>();

} // namespace

} // namespace asmheat::test

#include "changes_test.moc"
