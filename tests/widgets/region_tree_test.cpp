#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/tree/region_tree_model.h"
#include "widgets/tree/region_tree_view.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

namespace asmheat::test {

namespace {

class RegionTreeTest : public QObject
{
    Q_OBJECT

    static QByteArray twoForks()
    {
        const QByteArray table =
            "....[Hottest Regions]......\n  60.00%  c2, level 4  org.example.Bench::run, version 1\n"
            "  20.00%  c2, level 4  org.example.Bench::run, version 1\n   5.00%  c1, level 3  org.example.Bench::warm, "
            "version 1\n"
            "   0.50%  libc.so.6  write\n   9.00%  <...other 7 warm regions...>\n..........\n 100.00%  <totals>\n\n";
        const QByteArray report = regionText({u"10|inc %eax"_s, u"50|jl @0"_s}) +
                                  regionText({u"5|inc %ebx"_s, u"15|inc %ecx"_s}, 2, 20) + table;
        return runText({report, report});
    }

private Q_SLOTS:
    void theModelIsConsistentThroughEveryChange()
    {
        RegionTreeModel model;
        const QAbstractItemModelTester tester(&model);
        const LogPtr first = parsed(twoForks());
        const LogPtr second = parsed(contentsOf(u":/logs/g1.log"_s));
        model.addLog(first);
        model.addLog(second);
        QSignalSpy loops(&model, &RegionTreeModel::loopsAdded);
        model.askForDetails(model.indexOf({second, 0, 0}));
        QVERIFY(loops.wait());
        QVERIFY(model.hasChildren(model.indexOf({second, 0, 0, 0})));
        model.replaceLog(first, parsed(twoForks()));
        model.replaceLog(second, nullptr);
        QCOMPARE(model.rowCount(), 1);
    }

    void choosingARegionOrLoopGoesToItsPlace()
    {
        TestWindow window;
        window.open(twoForks());
        const ListingPtr compilation = window.listing().listing();
        window.clickTreeRow(u"loop L1"_s);
        QCOMPARE(window.main().selection().cursor().instructions, (IndexRange{0, 2}));
        window.clickTreeRow(u"2 regions"_s);
        window.press(Qt::Key_Right);
        window.clickTreeRow(u"region 2"_s);
        QCOMPARE(window.listing().listing(), compilation);
        QCOMPARE(window.currentInstruction(), 3);
        window.clickTreeRow(u"Fork 2"_s);
        QCOMPARE(window.listing().listing()->fork().forkIndex, 1);
    }

    void aRegionWithoutCodeSaysWhy()
    {
        TestWindow window;
        window.open(twoForks());
        QVERIFY(window.treeRow(u"Bench.warm"_s).isValid());
        QVERIFY(window.tree().nodeAt(window.treeRow(u"Bench.warm"_s)).face().isDimmed);
        QVERIFY(window.treeRow(u"JVM, kernel and libraries"_s).isValid());
        window.clickTreeRow(u"Bench.warm"_s);
        QVERIFY(window.visibleText().contains(u"hotThreshold="_s));
        QVERIFY(!window.listing().isVisible());
    }

    void eachMethodHasOneRowAndNoChildExceedsItsParent()
    {
        const TestWindow window;
        const QString stem = fixturePath(u"binutils-jdk17-saved"_s);
        QVERIFY(window.dropFiles({stem + u".log"_s, stem + u".perf.xz"_s, stem + u".hotspot.log.xz"_s}));
        window.tree().expandAll();
        window.settle();
        std::set<std::tuple<std::optional<int>, std::optional<int>, std::vector<int>>> methods;
        for (QModelIndex row = window.treeRow({}); row.isValid(); row = window.tree().indexBelow(row)) {
            const TreeNode& node = window.tree().nodeAt(row);
            QVERIFY(node.regions.empty() ||
                    methods.emplace(node.place.benchmark, node.place.fork, node.regions).second);
            if (const auto above = node.kind > TreeNode::Kind::Fork ? node.parent->face().share : std::nullopt)
                QCOMPARE_LE(node.face().share.value_or(0), *above + 0.01);
        }
        QVERIFY(!methods.empty());
    }

    void theFilterNarrowsTheTreeWithoutMovingTheSelection()
    {
        TestWindow window;
        window.open(twoForks());
        const Place place = window.main().selection().place();
        window.press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        window.type(u"warm"_s);
        QVERIFY(window.treeRow(u"Bench.warm"_s).isValid());
        QVERIFY(!window.treeRow(u"loop"_s).isValid());
        QCOMPARE(window.main().selection().place(), place);
    }
};

const bool isRegionTreeTestRegistered = registerTest<RegionTreeTest>();

} // namespace

} // namespace asmheat::test

#include "region_tree_test.moc"
