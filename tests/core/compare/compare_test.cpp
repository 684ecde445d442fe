#include "core/compare/block_change.h"
#include "core/compare/code_changes.h"
#include "core/compare/shapes.h"
#include "core/output/comparison_text.h"
#include "core/output/fact_page_text.h"
#include "core/rows/comparison_sheet.h"
#include "core/wording/verdict_text.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QRegularExpression>

namespace asmheat::test {

namespace {

class CompareTest : public QObject
{
    Q_OBJECT

    /// The verdict, and the rows that fit into a window of 1280×720 as it opens.
    static QString firstScreenOf(const Comparison& comparison)
    {
        const ComparisonSheet sheet(std::make_shared<const Comparison>(comparison), {});
        const int top = std::max(0, sheet.openingRow() - 4);
        const ChangesPage page(comparison);
        return changesAsText(page) + sectionsAsText({instructionCounts(comparison, page.text)}) +
               sheetAsText(sheet, {top, std::min(top + 24, sheet.rowCount())});
    }

private Q_SLOTS:
    void forksFindTheirShapeAmongMany()
    {
        constexpr int kinds = 60;
        const LogPtr log = parsed(runOfShapes(3 * kinds, kinds));
        const Shapes& shapes = shapesOf(log, 0);
        QCOMPARE(countOf(shapes.all), kinds);
        for (const int fork : indicesOf(shapes.ofFork))
            QCOMPARE(shapes.ofFork[fork], shapes.ofFork[fork % kinds]);
    }

    void aRerunHasTheSameShapeInAnyTwoForks()
    {
        std::vector<ForkRef> forks = forksOf(fixture(u"pair-rerun-a.log"_s)) | std::ranges::to<std::vector>();
        std::ranges::copy(forksOf(fixture(u"pair-rerun-b.log"_s)), std::back_inserter(forks));
        QCOMPARE(countOf(forks), 6);
        for (const auto& [one, other] : std::views::cartesian_product(forks, forks))
            QCOMPARE(compare(Side(one), Side(other)).sameShape(), true);
    }

    void recordedPairsShowTheirCause()
    {
        QVERIFY(verdictTextOf(comparePair(u"superword"_s)).headline().contains(u"256-bit vectors → scalar"_s));
        QVERIFY(verdictTextOf(comparePair(u"inline"_s)).headline().contains(u"mix inlined → called"_s));

        const QString barrier = firstScreenOf(comparePair(u"gc-barrier"_s));
        QVERIFY(barrier.contains(u"-XX:+UseG1GC → -XX:+UseParallelGC"_s));
        // G1 asks the thread whether marking is under way.
        QVERIFY2(barrier.contains(QRegularExpression(uR"(cmpb .*\(%r15\) .* (removed|replaced))"_s)),
                 qPrintable(barrier));
    }

    void aStepIsCalledElementsOnlyWhereEachIsTouched()
    {
        QVERIFY(verdictTextOf(comparePair(u"superword"_s)).code.contains(u"32 → 4 elements per pass"_s));
        const auto loopBy = [](const QString& step) {
            return QStringList{u"90|add 0x10(%rsi,%rcx,4),%eax"_s, step, u"cmp %edx,%ecx"_s, u"jl @0"_s};
        };
        QVERIFY(verdictTextOf(compareLines(loopBy(u"inc %ecx"_s), loopBy(u"add $0x2,%ecx"_s)))
                    .code.contains(u"loop step 1 → 2"_s));
    }

    void anInnerLoopIsNotComparedWithAnOuterOne()
    {
        const auto nest = [](const QString& outer, const QString& inner) {
            return QStringList{outer + u"|imul %eax,%ebx"_s,
                               inner + u"|add $0x8,%ecx"_s,
                               u"cmp %edx,%ecx"_s,
                               u"jl @1"_s,
                               u"inc %edi"_s,
                               u"cmp %esi,%edi"_s,
                               u"jl @0"_s};
        };
        QVERIFY(codeChangesOf(compareLines(nest(u"10"_s, u"80"_s), nest(u"20"_s, u"70"_s))).hottestLoops);
        QVERIFY(!codeChangesOf(compareLines(nest(u"10"_s, u"80"_s), nest(u"80"_s, u"10"_s))).hottestLoops);
    }

    void aSecondCompilationIsNamedAsOne()
    {
        const LogPtr log = fixture(u"mode-all.log"_s);
        QVERIFY(verdictTextOf(compare(Side(forkOf(log, 0, 0)), Side(forkOf(log, 0, 1))))
                    .code.contains(u"2 → 1 compilation of"_s));
    }

    void rowsAreNamedByWhatDiffers_data()
    {
        QTest::addColumn<QString>("left");
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("kind");
        QTest::newRow("spelling") << u"jnl @0"_s << u"jge @0"_s << u"same"_s;
        QTest::newRow("syntax") << u"movzbl 0x10(%r8,%r9,4),%eax"_s << u"movzx eax,BYTE PTR [r8+r9*4+0x10]"_s
                                << u"same"_s;
        QTest::newRow("pointer") << u"movabs $0x7f12345678,%r10 ; {oop(a)}"_s
                                 << u"movabs $0x7f87654320,%r10 ; {oop(a)}"_s << u"same"_s;
        QTest::newRow("constant pool") << u"vmovsd -0x40(%rip),%xmm0"_s << u"vmovsd -0x88(%rip),%xmm0"_s << u"same"_s;
        QTest::newRow("register") << u"neg %r8d"_s << u"neg %r9d"_s << u"registers"_s;
        QTest::newRow("stack slot") << u"mov %r8,0x8(%rsp)"_s << u"mov %r8,0x18(%rsp)"_s << u"registers"_s;
        QTest::newRow("constant") << u"shl $0x2,%r8d"_s << u"shl $0x3,%r8d"_s << u"operands"_s;
        QTest::newRow("mnemonic") << u"neg %r8d"_s << u"not %r8d"_s << u"replaced"_s;
    }

    void rowsAreNamedByWhatDiffers()
    {
        QFETCH(const QString, left);
        QFETCH(const QString, right);
        const auto loopWith = [](const QString& line) {
            return QStringList{u"90|inc %eax"_s, u"imul %eax,%ecx"_s, line, u"cmp %eax,%ebx"_s, u"jl @0"_s};
        };
        QTEST(nameOf(compareLines(loopWith(left), loopWith(right)).pairs.at(2).change).toString(), "kind");
    }

    void codeBeyondTheOtherSidesPrintIsNotRemoved()
    {
        const QStringList loop{u"90|inc %eax"_s, u"imul %eax,%ecx"_s, u"cmp %eax,%ebx"_s, u"jl @0"_s};
        const Comparison comparison = compareLines(loop + QStringList{u"pop %rbp"_s, u"ret"_s}, loop);
        QCOMPARE(comparison.pairs.back().change, Change::Unseen);
        QCOMPARE(comparison.sameShape(), true);
    }

    void equalSharesOfASlowerRunCostMoreTime()
    {
        const QStringList loop{u"90|inc %eax"_s, u"cmp %eax,%ebx"_s, u"jl @0"_s};
        const auto [measure, changes] = blockChangesOf(compareLines(loop, loop));
        QCOMPARE(measure, BlockChanges::Measure::Nanoseconds);
        QCOMPARE(changes.at(0).amount, 0.9 * (20 - 10));
        QVERIFY(changes.at(0).exceedsNoise);
    }
};

const bool isCompareTestRegistered = registerTest<CompareTest>();

} // namespace

} // namespace asmheat::test

#include "compare_test.moc"
