#include "app/window/workspace.h"
#include "core/output/fact_page_text.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/common/drop_overlay.h"
#include "widgets/common/fact_page_view.h"
#include "widgets/compare/comparison_page.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/overview/overview_page.h"
#include "widgets/tree/region_tree_view.h"
#include "widgets/tree/tree_node.h"

#include <QComboBox>
#include <QRegularExpression>
#include <QScrollBar>

namespace asmheat::test {

namespace {

class ComparisonTest : public QObject
{
    Q_OBJECT

    static QByteArray report(const QString& first, const QString& second)
    {
        QStringList lines{u"90|inc %eax"_s, first};
        for (int constant = 0; constant < 20; ++constant)
            lines << u"add $%1,%ecx"_s.arg(constant);
        return regionText(lines << second << u"cmp %eax,%ebx"_s << u"jl @0"_s);
    }

    static QByteArray plain() { return report(u"neg %r8d"_s, u"neg %r9d"_s); }
    static QByteArray changed() { return report(u"not %r8d"_s, u"not %r9d"_s); }

    static const Comparison& shown(const TestWindow& window)
    {
        return window.main().workspace().currentComparison()->view().sheet()->comparison();
    }

    static void compareInstructions(const TestWindow& window)
    {
        QVERIFY(window.dropFiles(
            {window.write(u"a.log"_s, runText({plain()})), window.write(u"b.log"_s, runText({changed()}))}));
        window.press(Qt::Key_F8);
    }

    static void clickRowOfSuite(const TestWindow& window, int benchmark)
    {
        const auto& view = *window.main().workspace().currentPage()->findChild<FactPageView*>();
        const auto link = std::ranges::find_if(view.links(), [benchmark](const PlacedLink& each) {
            return each.link.against && each.link.jmhOption.isEmpty() && each.link.place.benchmark == benchmark;
        });
        QVERIFY(link != view.links().end());
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, link->area.center().toPoint());
        window.settle();
    }

private Q_SLOTS:
    void aSecondLogIsComparedOrOpenedByWhereItIsDropped()
    {
        TestWindow window;
        window.open(runText({plain()}));
        QVERIFY(window.dropFiles({window.write(u"b.log"_s, runText({changed()}))}, {0.1, 0.5}));
        QVERIFY(!window.main().workspace().currentComparison());

        QVERIFY(window.dropFiles({window.write(u"c.log"_s, runText({plain()}))}, {0.7, 0.5}));
        QVERIFY(window.main().workspace().currentComparison());
        QVERIFY(shown(window).left.fork.log->name.endsWith(u"b.log"_s));
        window.press(Qt::Key_M, Qt::ControlModifier);
        QVERIFY(window.visibleText().contains(u"2 instructions replaced"_s));
        QVERIFY(window.child<DropOverlay>().isHidden());
    }

    void twoLogsDroppedAtOnceAreCompared()
    {
        const TestWindow window;
        QVERIFY(window.dropFiles(
            {window.write(u"a.log"_s, runText({plain()})), window.write(u"b.log"_s, runText({plain()}))}));
        window.press(Qt::Key_M, Qt::ControlModifier);
        QVERIFY(window.visibleText().contains(u"The hot code has the same shape."_s));
    }

    void aTreeRowDroppedOnAnotherIsCompared()
    {
        TestWindow window;
        window.open(runText({plain(), plain()}));
        const RegionTreeView& tree = window.tree();
        const std::unique_ptr<QMimeData> data(tree.model()->mimeData({window.treeRow(u"Fork 2"_s)}));
        const QPoint target =
            tree.viewport()->mapTo(&window.main(), tree.visualRect(window.treeRow(u"Fork 1"_s)).center());
        QVERIFY(
            window.drop(*data, {1.0 * target.x() / window.main().width(), 1.0 * target.y() / window.main().height()}));
        QCOMPARE(shown(window).left.fork.forkIndex, 1);
        QCOMPARE(shown(window).right.fork.forkIndex, 0);
    }

    void selectedRowsAreComparedAndSidesChangeInPlace()
    {
        TestWindow window;
        window.open(runText({plain(), changed(), plain()}));
        window.clickTreeRow(u"Fork 1"_s);
        window.clickTreeRow(u"Fork 2"_s, Qt::ControlModifier);
        QCOMPARE(shown(window).sameShape(), false);
        QCOMPARE(window.main().workspace().currentComparison()->part(), ComparisonPage::Part::Changes);
        window.press(Qt::Key_X, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(shown(window).left.fork.forkIndex, 1);

        QTest::keyClick(window.main().workspace().currentComparison()->findChildren<QComboBox*>().at(1), Qt::Key_Down);
        window.settle();
        QCOMPARE(shown(window).left.fork.forkIndex, 2);
        QCOMPARE(shown(window).sameShape(), true);
    }

    void keysGoFromDifferenceToDifferenceAndOpenFolds()
    {
        const TestWindow window;
        compareInstructions(window);
        const ComparisonView& view = window.main().workspace().currentComparison()->view();
        QVERIFY(view.selectionText().contains(u"%r8d"_s));
        window.press(Qt::Key_F8);
        QVERIFY(view.selectionText().contains(u"%r9d"_s));

        const int folded = view.rowCount();
        for (int row = 0; row < 4; ++row)
            window.press(Qt::Key_Up);
        QVERIFY(view.selectionText().contains(u"14 identical instructions"_s));
        window.press(Qt::Key_Return);
        QCOMPARE(view.rowCount(), folded + 13);
    }

    void twoRowsThatArePinnedFaceEachOther()
    {
        const TestWindow window;
        compareInstructions(window);
        const auto facesAnother = [&window] {
            return std::ranges::any_of(indicesOf(shown(window).pairs), [&window](int pair) {
                const auto [left, right] = shown(window).positionsAt(pair);
                return left && right && left->instruction == 1 && right->instruction == 22;
            });
        };
        window.press(Qt::Key_P);
        window.press(Qt::Key_F8);
        window.press(Qt::Key_P);
        window.settle();
        QVERIFY(facesAnother());
        window.press(Qt::Key_P, Qt::ShiftModifier);
        window.settle();
        QVERIFY(!facesAnother());
    }

    void twoRegionsOfOneForkCanBePinned()
    {
        TestWindow window;
        const QByteArray other = regionText({u"40|inc %eax"_s, u"not %r8d"_s, u"jl @50"_s}, 2, 50);
        window.open(runText({plain() + QByteArray(other).replace("compile id 7", "compile id 8")}));
        const LogPtr log = window.main().selection().place().log;
        Q_EMIT window.main().selection().comparisonRequested({log, 0, 0, 0}, {log, 0, 0, 1});
        window.settle();
        window.press(Qt::Key_F8);
        window.press(Qt::Key_Home);
        window.press(Qt::Key_P);
        window.press(Qt::Key_P);
        QVERIFY(window.main().workspace().currentComparison()->hasPins());
    }

    void anArrowGoesOutWhenTheMouseLeaves()
    {
        const TestWindow window;
        compareInstructions(window);
        const ComparisonView& view = window.main().workspace().currentComparison()->view();
        const QImage before = view.viewport()->grab().toImage();
        QTest::mouseMove(view.viewport(), view.rowRect(view.rowCount() - 1).center());
        QVERIFY(view.viewport()->grab().toImage() != before);
        QEvent leave(QEvent::Leave);
        QCoreApplication::sendEvent(view.viewport(), &leave);
        QCOMPARE(view.viewport()->grab().toImage(), before);
    }

    void backRetracesAComparisonAndReturnsToIt()
    {
        const TestWindow window;
        compareInstructions(window);
        const Workspace& workspace = window.main().workspace();
        const ComparisonPage* page = workspace.currentComparison();
        const auto afterAlt = [&](Qt::Key key) {
            window.press(key, Qt::AltModifier);
            window.settle();
            return workspace.currentPage() == page ? page->view().selectionText() : QString();
        };
        window.press(Qt::Key_F8);
        QVERIFY(afterAlt(Qt::Key_Left).contains(u"%r8d"_s));
        QVERIFY(afterAlt(Qt::Key_Left).isEmpty());
        QVERIFY(afterAlt(Qt::Key_Right).contains(u"%r8d"_s));
        QVERIFY(afterAlt(Qt::Key_Right).contains(u"%r9d"_s));
        page->view().horizontalScrollBar()->setRange(0, 100);
        afterAlt(Qt::Key_Right);
        QCOMPARE(page->view().horizontalScrollBar()->value(), 0);

        window.press(Qt::Key_Return, Qt::ControlModifier);
        window.settle();
        window.press(Qt::Key_H);
        window.settle();
        QVERIFY(afterAlt(Qt::Key_Left).isEmpty());
        QVERIFY(afterAlt(Qt::Key_Left).contains(u"%r9d"_s));
        QVERIFY(afterAlt(Qt::Key_Right).isEmpty());
        afterAlt(Qt::Key_Right);
        QCOMPARE(window.currentInstruction(), 0);
    }

    void backReturnsToThePairsUntilTheyAreClosed()
    {
        const TestWindow window;
        const QByteArray log = runText({plain()});
        const QByteArray suite = log + QByteArray(log).replace("# Benchmark: ", "# Benchmark: other.");
        QVERIFY(window.dropFiles({window.write(u"a.log"_s, suite), window.write(u"b.log"_s, suite)}));
        const Workspace& workspace = window.main().workspace();
        const QWidget* pairs = workspace.currentPage();
        clickRowOfSuite(window, 1);
        QVERIFY(workspace.currentComparison());
        const auto after = [&window](Qt::Key key, int presses) {
            for (int press = 0; press < presses; ++press) {
                window.press(key, Qt::AltModifier);
                window.settle();
            }
            return window.main().selection().place();
        };
        const Place first = window.main().selection().place();
        window.press(Qt::Key_M, Qt::ControlModifier);
        window.press(Qt::Key_Return, Qt::ControlModifier);
        window.settle();
        const Place last = window.main().selection().place();
        QVERIFY(last.benchmark != first.benchmark);
        QCOMPARE(after(Qt::Key_Left, 3).benchmark, first.benchmark);
        QCOMPARE(after(Qt::Key_Right, 3).benchmark, last.benchmark);
        after(Qt::Key_Left, 2);
        QCOMPARE(workspace.currentPage(), pairs);
        window.press(Qt::Key_W, Qt::ControlModifier);
        window.settle();
        after(Qt::Key_Left, 3);
        QVERIFY(!workspace.canRetrace(Direction::Backward));
    }

    void aSwapKeepsTheRowAndASelectionShowsItsSums()
    {
        const TestWindow window;
        compareInstructions(window);
        window.press(Qt::Key_F8);
        window.press(Qt::Key_X, Qt::ControlModifier | Qt::ShiftModifier);
        window.settle();
        const QString row = window.child<ComparisonView>().selectionText();
        QVERIFY2(row.contains(QRegularExpression(u"not +%r9d.*neg +%r9d"_s)), qPrintable(row));
        window.press(Qt::Key_Home, Qt::ShiftModifier);
        const QString sums = u"23 instructions · 90.00% · ≈9.00 ns/op"_s;
        QVERIFY2(window.visibleText().contains(u"Selected: %1 → %1"_s.arg(sums)), qPrintable(window.visibleText()));
        window.press(Qt::Key_3, Qt::AltModifier);
        QVERIFY2(window.visibleText().contains(u"Selected: 23 instructions · ≈9.00 ns/op →"_s),
                 qPrintable(window.visibleText()));
        window.press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(window.main().workspace().currentComparison());
        QVERIFY(window.child<ComparisonView>().selectionText().contains(u"%r8d"_s));
    }

    void scrollingSidewaysReachesTheJavaAndKeepsTheHeat()
    {
        const TestWindow window;
        window.main().session().open({u":/logs/g1.log"_s, u":/logs/parallel.log"_s});
        window.settle();
        window.main().resize(800, 600);
        window.press(Qt::Key_M, Qt::ControlModifier);
        const ComparisonView& view = window.main().workspace().currentComparison()->view();
        const Appearance& appearance = window.main().options().appearance();
        const QImage before = view.viewport()->grab().toImage();
        QTest::keyClick(view.horizontalScrollBar(), Qt::Key_End);
        const QImage after = view.viewport()->grab().toImage();
        QCOMPARE_NE(after, before);

        const ComparisonLayout sides(*view.sheet(), appearance, view.viewport()->width());
        for (const auto& [table, side] :
             {std::pair(&view.sheet()->left(), sides.left), std::pair(&view.sheet()->right(), sides.right)}) {
            const ColumnLayout layout(table->columns(), appearance);
            const QRect heat = QRectF(side.left, 0, layout.pinnedWidth, before.height()).toRect();
            QCOMPARE(after.copy(heat), before.copy(heat));
            QCOMPARE_LT(layout.extents.back().left + appearance.widthOf(8),
                        view.horizontalScrollBar()->value() + side.width);
        }
    }

    void forksOfDifferentShapesOpenOnTheOverviewOneClickFromAComparison()
    {
        TestWindow window;
        window.open(runText({plain(), plain(), changed()}));
        QCOMPARE(window.main().workspace().currentPage(), &window.main().workspace().overviewPage());
        QCOMPARE(window.tree().nodeAt(window.treeRow(u"Fork 1"_s)).shape,
                 window.tree().nodeAt(window.treeRow(u"Fork 2"_s)).shape);

        const auto& view = *window.main().workspace().overviewPage().findChild<FactPageView*>();
        const auto link =
            std::ranges::find_if(view.links(), [](const PlacedLink& each) { return each.link.against.has_value(); });
        view.verticalScrollBar()->setValue(qRound(link->area.top()));
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          link->area.center().toPoint() - QPoint(0, view.verticalScrollBar()->value()));
        window.settle();
        QCOMPARE(shown(window).sameShape(), false);
    }

    void logsWithManyBenchmarksOpenOnTheirPairs()
    {
        const auto suite = [](const QByteArray& first, const QByteArray& second) -> QByteArray {
            return runText({first}) + runText({second}).replace("Bench.run", "Bench.walk");
        };
        const TestWindow window;
        QVERIFY(window.dropFiles(
            {window.write(u"a.log"_s, suite(plain(), plain())), window.write(u"b.log"_s, suite(plain(), changed()))}));
        QVERIFY(pageAsText(window.main().workspace().currentPage()->findChild<FactPageView*>()->page())
                    .contains(u"walk"_s));
        clickRowOfSuite(window, 1);
        QCOMPARE(shown(window).right.fork.benchmark().name, u"org.example.Bench.walk"_s);
    }
};

const bool isComparisonTestRegistered = registerTest<ComparisonTest>();

} // namespace

} // namespace asmheat::test

#include "comparison_test.moc"
