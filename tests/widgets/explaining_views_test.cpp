#include "core/output/fact_page_text.h"
#include "core/rows/instruction_spans.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/graph/graph_view.h"
#include "widgets/inlining/flame_view.h"
#include "widgets/inspector/inspector.h"
#include "widgets/source/source_view.h"

#include <QTest>

namespace asmheat::test {

namespace {

class ExplainingViewsTest : public QObject
{
    Q_OBJECT

    static void openLogWithSource(const TestWindow& window)
    {
        window.main().session().open({u":/logs/g1.log"_s});
        window.settle();
        window.press(Qt::Key_2, Qt::ControlModifier);
    }

    static QByteArray inlined()
    {
        return runText({regionText({u"10|mov (%rsi),%eax ; - a.B::inner@1 (line 7)\n ; - a.A::outer@0 (line 2)"_s,
                                    u"20|add %rax,%rbx ; - a.A::outer@2 (line 3)"_s, u"lock addl $0x0,(%rsp)"_s,
                                    u"50|jne @0 ; - a.A::outer@4 (line 4)"_s, u"ret"_s})});
    }

    static void openListing(TestWindow& window)
    {
        window.open(inlined());
        window.press(Qt::Key_2, Qt::ControlModifier);
    }

private Q_SLOTS:
    void theInspectorExplainsAndLeadsToTheCause()
    {
        TestWindow window;
        openListing(window);
        auto& inspector = window.child<Inspector>();
        const QString text = pageAsText(inspector.page()).simplified();
        QVERIFY2(text.contains(u"50.00% (49.02 to 50.98), ≈5,000 of 10,000 samples about 5.00 of 10.00 ns/op"_s),
                 qPrintable(text));
        QTest::mouseClick(inspector.viewport(), Qt::LeftButton, {}, inspector.links().at(0).area.center().toPoint());
        window.settle();
        QCOMPARE(window.currentInstruction(), 2);
        QVERIFY(pageAsText(inspector.page()).contains(u"Idiom: fence"_s));
    }

    void aClickLightsARegisterAndItsAliases()
    {
        TestWindow window;
        openListing(window);
        const ListingView& view = window.listing();
        const Appearance& appearance = window.main().options().appearance();
        const RegisterUse written = registersOf(*view.listing(), 0).back();
        QVERIFY(written.isWritten);
        const int x = qRound(ColumnLayout(view.table().columns(), appearance).code.left +
                             appearance.widthOf(written.text.begin + 1));
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, {x, view.rowRect(view.table().rowOf(0)).center().y()});
        const RegisterUse read = registersOf(*view.listing(), 1).front();
        QVERIFY(view.litRegister() && view.litRegister()->aliases(read.reg) && !read.isWritten);
    }

    void choosingAFrameDimsTheRest()
    {
        TestWindow window;
        openListing(window);
        window.press(Qt::Key_F6);
        auto& flames = window.child<FlameView>();
        QTest::mouseClick(flames.viewport(), Qt::LeftButton, {}, flames.areaOf(u"B.inner"_s).center());
        window.settle();
        QCOMPARE(window.main().selection().emphasised(), (std::vector{true, false, false, false, false}));
        QCOMPARE(window.currentInstruction(), 0);
        window.press(Qt::Key_Escape);
        QVERIFY(window.main().selection().emphasised().empty());
    }

    void theGraphFollowsAndMovesTheSelection()
    {
        TestWindow window;
        openListing(window);
        window.press(Qt::Key_3, Qt::ControlModifier);
        auto& graph = window.child<GraphView>();
        QTest::mouseClick(graph.viewport(), Qt::LeftButton, {}, graph.areaOfNode(1).center().toPoint());
        window.settle();
        QCOMPARE(window.currentInstruction(), 4);
        window.press(Qt::Key_Plus);
        QCOMPARE_GT(graph.zoom(), 1);
        window.press(Qt::Key_F);
        QCOMPARE(graph.zoom(), 1);
    }

    void findSearchesTheSourceThatHadTheFocus()
    {
        const TestWindow window;
        openLogWithSource(window);
        window.press(Qt::Key_F7);
        auto& source = window.child<SourceView>();
        QTest::mouseClick(source.viewport(), Qt::LeftButton, {}, source.rowRect(source.currentRow()).center());
        window.press(Qt::Key_F, Qt::ControlModifier);
        window.type(u"package  org"_s);
        window.settle();
        QVERIFY2(source.selectionText().startsWith(u"package org"_s), qPrintable(source.selectionText()));
    }

    void aSourceBesideTheLogIsFound()
    {
        const TestWindow window;
        openLogWithSource(window);
        window.press(Qt::Key_F7);
        auto& source = window.child<SourceView>();
        QVERIFY(source.lines().contains(source.currentRow() + 1));

        const int other = source.currentRow() == 82 ? 83 : 82;
        QTest::mouseClick(source.viewport(), Qt::LeftButton, {}, source.rowRect(other).center());
        window.settle();
        QVERIFY(std::ranges::contains(window.listing().listing()->inlining().framesOf(window.currentInstruction()),
                                      other + 1, &Frame::line));
        QCOMPARE(source.currentRow(), other);

        window.press(Qt::Key_BracketRight);
        QVERIFY(window.visibleText().contains(u"_jmhTest.java"_s) && window.visibleText().contains(u":/logs/src"_s));
    }
};

const bool isExplainingViewsTestRegistered = registerTest<ExplainingViewsTest>();

} // namespace

} // namespace asmheat::test

#include "explaining_views_test.moc"
