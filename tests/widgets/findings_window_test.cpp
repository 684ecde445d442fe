#include "app/window/workspace.h"
#include "core/notes/anchoring.h"
#include "core/output/fact_page_text.h"
#include "core/profile/profile.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/common/fact_page_view.h"
#include "widgets/compare/comparison_page.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/export/exporter.h"
#include "widgets/overview/overview_page.h"
#include "widgets/paint/column_layout.h"
#include "widgets/source/source_view.h"

#include <QLabel>
#include <QScrollBar>
#include <QTest>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace asmheat::test {

namespace {

class FindingsWindowTest : public QObject
{
    Q_OBJECT

    static void click(const TestWindow& window, const FactPageView& view,
                      const std::function<bool(const PlacedLink&)>& isWanted)
    {
        const auto link = std::ranges::find_if(view.links(), isWanted);
        QVERIFY(link != view.links().end());
        view.verticalScrollBar()->setValue(qRound(link->area.top()));
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          link->area.center().toPoint() - QPoint(0, view.verticalScrollBar()->value()));
        window.settle();
    }

    static const FactPageView& openExample(const TestWindow& window)
    {
        window.main().session().open({examplePath()});
        window.settle();
        return *window.main().workspace().overviewPage().findChild<FactPageView*>();
    }

private Q_SLOTS:
    void aFindingLeadsToItsLineAndMarksItsInstructions()
    {
        const TestWindow window;
        const FactPageView& overview = openExample(window);
        QVERIFY(overview.isVisible());
        click(window, overview, [](const PlacedLink& each) { return each.link.source.has_value(); });
        QVERIFY(window.listing().selectionText().contains(u"xadd"_s));
        QVERIFY(window.main().selection().emphasised().at(window.currentInstruction()));
        QVERIFY(window.child<SourceView>().selectionText().contains(u"counts.incrementAndGet"_s));
    }

    void aDroppedJfrFileOpensOnItsLinesWhichLeadToTheSource()
    {
        const TestWindow window;
        window.write(u"Main.java"_s, contentsOf(fixturePath(u"../sources/Main.java"_s)));
        QVERIFY(window.dropFiles({window.write(u"a.jfr.xz"_s, contentsOf(fixturePath(u"flight-25.jfr.xz"_s)))}));
        const auto& overview = *window.main().workspace().overviewPage().findChild<FactPageView*>();
        click(window, overview,
              [](const PlacedLink& each) { return each.link.source && each.link.source->line == 17; });
        QVERIFY(overview.isVisible() && window.child<SourceView>().selectionText().contains(u"chain(100_000)"_s));
    }

    void aClickChoosesTheCallTreeAndAnotherFoldsIt()
    {
        const TestWindow window;
        const FactPageView& overview = openExample(window);
        click(window, overview, [](const PlacedLink& each) { return each.fold != nullptr && each.choice == 1; });
        const std::size_t links = overview.links().size();
        click(window, overview, [](const PlacedLink& each) {
            return each.fold != nullptr && each.choice == 0 && each.area.width() < 20;
        });
        QCOMPARE_LT(overview.links().size(), links);
    }

    void theJavaColumnIsInViewAndFindCounts()
    {
        const TestWindow window;
        openExample(window);
        window.press(Qt::Key_2, Qt::ControlModifier);
        const Appearance& appearance = window.main().options().appearance();
        QCOMPARE_LT(ColumnLayout(window.listing().table().columns(), appearance).extents.back().left +
                        appearance.widthOf(14),
                    window.listing().viewport()->width());
        window.press(Qt::Key_F, Qt::ControlModifier);
        window.type(u"lock xadd"_s);
        QVERIFY(window.main().findChild<QLabel*>(u"matchCount"_s)->text().contains(u" of "_s));
    }

    void enterOnACallGoesToTheCallee()
    {
        TestWindow window;
        window.open(contentsOf(fixturePath(u"pair-inline-b.log"_s)));
        window.press(Qt::Key_2, Qt::ControlModifier);

        const ForkRef fork = window.listing().listing()->fork();
        const CallTree& tree = callTreeOf(fork);
        QVERIFY(!tree.callees.empty());
        window.main().selection().goTo(tree.callees.begin()->first.placeIn(fork));
        window.settle();
        window.listing().setFocus();
        QVERIFY(window.listing().selectionText().contains(u"in the callee"_s));
        window.press(Qt::Key_Return);
        QVERIFY(window.listing().listing()->compilation().origin.method.name().endsWith(u"::mix"_s));
    }

    void twoLogsOpenOnWhatChangedAndItsLinksLeadBack()
    {
        const TestWindow window;
        window.main().session().open({u":/logs/g1.log"_s, u":/logs/parallel.log"_s});
        window.settle();
        const ComparisonPage& page = *window.main().workspace().currentComparison();
        QVERIFY(page.changes().isVisible() && pageAsText(page.changes().page()).contains(u"GC barrier"_s));
        click(window, page.changes(), [](const PlacedLink& each) { return each.link.place.address.has_value(); });
        QVERIFY(window.listing().isVisible());
        window.press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(page.changes().isVisible());
        window.press(Qt::Key_M, Qt::ControlModifier);
        QVERIFY(page.view().hasFocus());
        QTest::mouseClick(page.findChild<QToolButton*>(), Qt::LeftButton);
        QVERIFY(page.changes().isVisible());
    }

    void aNoteCanBeWrittenOnWhatChanged()
    {
        const TestWindow window;
        QVERIFY(window.dropFiles({window.write(u"a.log"_s, contentsOf(u":/logs/g1.log"_s)),
                                  window.write(u"b.log"_s, contentsOf(u":/logs/parallel.log"_s))}));
        window.press(Qt::Key_N);
        QVERIFY(window.visibleText().contains(u"Note on what changed"_s));
        window.type(u"Why the flag matters"_s);
        window.press(Qt::Key_Return);
        const FactPageView& changes = window.main().workspace().currentComparison()->changes();
        QVERIFY(pageAsText(changes.page()).contains(u"b.log: Why the flag matters"_s));
        window.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!pageAsText(changes.page()).contains(u"Why the flag matters"_s));
    }

    void thePictureForAPullRequestHoldsTheNotesWithinItsSize()
    {
        const auto comparison = std::make_shared<const Comparison>(
            compareLogs(fixture(u"pair-inline-a.log"_s), fixture(u"pair-inline-b.log"_s)));
        const ForkRef& fork = comparison->right.fork;
        ExportChoices choices{.format = Format::Markdown, .scale = 1};
        const NoteAnchor anchor = anchorAt(fork, *comparison->right.compilations.front()->code, {0, 1});
        choices.rows.notes[fork.log] = Notes(12, {u"id"_s, anchor, u"Mind <b>this</b>. "_s.repeated(20)});
        QVERIFY(Exporter(ChangesSubject{comparison}, choices).bytes().value().contains("Mind \\<b\\>this"));
        const QSize size = Exporter(ChangesSubject{comparison}, choices).image().value().size();
        QCOMPARE(size.boundedTo({1400, 1600}), size);
    }
};

const bool isFindingsWindowTestRegistered = registerTest<FindingsWindowTest>();

} // namespace

} // namespace asmheat::test

#include "findings_window_test.moc"
