#include "core/compare/shapes.h"
#include "core/wording/verdict_text.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

namespace asmheat::test {

namespace {

class PublishedComparisonsTest : public QObject
{
    Q_OBJECT

    static LogPtr tenForks() { return publishedLog(u"collapsed/montecarlo-10-forks.log"_s); }

private Q_SLOTS:
    void tenForksHoldSevenShapes()
    {
        std::vector<std::vector<int>> forks;
        const LogPtr log = tenForks();
        for (const Shape& shape : shapesOf(log, 0).all)
            forks.push_back(shape.forks);
        QCOMPARE(forks, (std::vector<std::vector<int>>{{5}, {9}, {7}, {0, 4}, {1, 3}, {8}, {2, 6}}));
    }

    void forksOfOneShapeHaveNoHotDifference()
    {
        const Comparison comparison = compareForks(tenForks(), 2, 4);
        QCOMPARE(comparison.sameShape(), true);
        QCOMPARE(comparison.hotMoves(), 0);
        QVERIFY(std::ranges::none_of(comparison.pairs,
                                     [](const AlignedPair& pair) { return pair.isHot && isDifference(pair.change); }));
    }

    void anotherLayoutIsInvertedBranchesAndMovedBlocks()
    {
        const Comparison comparison = compareForks(tenForks(), 2, 9);
        std::vector<Address> inverted;
        for (const int pair : indicesOf(comparison.pairs)) {
            if (const auto left = comparison.pairs[pair].left;
                left && comparison.pairs[pair].change == Change::Inverted)
                inverted.push_back(comparison.left.compilations[left->compilation]->code->addressOf(left->instruction) &
                                   0xffff);
        }
        QCOMPARE(inverted, (std::vector<Address>{0x9bfc, 0x9c61}));
        QCOMPARE(countOf(comparison.moves), 2);
        QCOMPARE(comparison.hotCount(Change::Added) + comparison.hotCount(Change::Removed) +
                     comparison.hotCount(Change::Replaced),
                 0);
    }

    void addedCopiesShowInTheInnerLoop()
    {
        const Comparison comparison = compareForks(tenForks(), 9, 3);
        const auto [code, loop] = *comparison.right.hottestLoop();
        QStringList added;
        for (const AlignedPair& pair : comparison.pairs) {
            if (pair.change == Change::Added && loop->contains(code->graph.blockOfInstruction[pair.right->instruction]))
                added << toText(code->operations[pair.right->instruction].mnemonic);
        }
        QCOMPARE(added, QStringList(2, u"mov"_s));
        QCOMPARE(comparison.hotCount(Change::Added), 2);
    }

    void littlePrintedCodeGetsNoVerdict()
    {
        const Comparison comparison = compareLogs(publishedLog(u"public/jdk27-capstone-reduction-before.log"_s),
                                                  publishedLog(u"public/jdk27-capstone-reduction-after.log"_s));
        QCOMPARE(comparison.sameShape(), std::nullopt);
        QVERIFY(verdictTextOf(comparison).headline().contains(u"Only 15% and 61% of cycles"_s));
        QVERIFY(verdictTextOf(comparison).caveats.join(u' ').contains(u"Threshold="_s));
    }
};

const bool isPublishedComparisonsTestRegistered = registerTest<PublishedComparisonsTest>();

} // namespace

} // namespace asmheat::test

#include "published_comparisons_test.moc"
