#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/common/plain_label.h"
#include "widgets/log/log_view.h"
#include "widgets/paint/row_painter.h"
#include "widgets/rows/scroll_strip.h"

#include <QApplication>
#include <QClipboard>
#include <QPainter>
#include <QStatusBar>
#include <QTextDocumentFragment>

namespace asmheat::test {

namespace {

class ListingViewTest : public QObject
{
    Q_OBJECT

    static constexpr int loopHead = 1;
    static constexpr int hottest = 2;
    static constexpr int backJump = 4;
    static constexpr int coldCall = 8;

    static QByteArray sampleLog()
    {
        QStringList lines{u"1|xor %ecx,%ecx"_s, u"20|mov %ecx,%eax"_s,
                          u"50|inc %ecx ;*iinc\n ; - a.B::sum@7 (line 12)"_s, u"cmp %ecx,%edx"_s, u"9|jl @1"_s};
        lines << QStringList(3, u"nop"_s) << u"call @999 ;   {runtime_call rarely}"_s << QStringList(200, u"nop"_s);
        return runText({regionText(lines)});
    }

    static QPoint pointAt(const ListingView& view, int instruction, double x)
    {
        return {qRound(x), view.rowRect(view.table().rowOf(instruction)).center().y()};
    }

    static ColumnLayout layoutOf(const TestWindow& window)
    {
        return {window.listing().table().columns(), window.main().options().appearance()};
    }

private Q_SLOTS:
    void opensOnTheHottestInstruction()
    {
        TestWindow window;
        window.open(sampleLog());
        QCOMPARE(window.currentInstruction(), hottest);
        QVERIFY(window.listing().hasFocus());
        QVERIFY(window.visibleText().contains(u"the loop at L1 (4 instructions) holds 79.00%"_s));
    }

    void enterFollowsAJumpAndBackReturns()
    {
        TestWindow window;
        window.open(sampleLog());
        window.press(Qt::Key_Down);
        window.press(Qt::Key_Down);
        window.press(Qt::Key_Return);
        QCOMPARE(window.currentInstruction(), loopHead);
        window.press(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(window.currentInstruction(), backJump);
        window.press(Qt::Key_Right, Qt::AltModifier);
        QCOMPARE(window.currentInstruction(), loopHead);
    }

    void aClickOnATargetOrArrowFollowsIt()
    {
        TestWindow window;
        window.open(sampleLog());
        const ListingView& view = window.listing();
        const double code = layoutOf(window).code.left;
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, pointAt(view, backJump, code + 2));
        QCOMPARE(window.currentInstruction(), backJump);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          pointAt(view, backJump, code + window.main().options().appearance().widthOf(6)));
        QCOMPARE(window.currentInstruction(), loopHead);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, pointAt(view, loopHead, layoutOf(window).laneX(0)));
        QCOMPARE(window.currentInstruction(), backJump);
    }

    void hoverLightsTheArrow()
    {
        TestWindow window;
        window.open(sampleLog());
        const ListingView& view = window.listing();
        const QPoint onArrow = pointAt(view, 3, layoutOf(window).laneX(0));
        const CodeTheme& theme = window.main().options().appearance().theme;
        QCOMPARE(view.viewport()->grab().toImage().pixelColor(onArrow), theme.loopArrow);
        QTest::mouseMove(view.viewport(), pointAt(view, backJump, layoutOf(window).code.left));
        QCOMPARE(view.viewport()->grab().toImage().pixelColor(onArrow), theme.accent);
    }

    void nextHotGoesDownTheRanking()
    {
        TestWindow window;
        window.open(sampleLog());
        window.press(Qt::Key_H);
        QCOMPARE(window.currentInstruction(), loopHead);
        window.press(Qt::Key_H);
        QCOMPARE(window.currentInstruction(), backJump);
        window.press(Qt::Key_H, Qt::ShiftModifier);
        QCOMPARE(window.currentInstruction(), loopHead);
    }

    void aSelectionShowsItsSumsAndCopies()
    {
        TestWindow window;
        window.open(sampleLog());
        window.press(Qt::Key_Up, Qt::ShiftModifier);
        QVERIFY(window.visibleText().contains(u"2 instructions selected · 70.00% of cycles · ≈7.00 ns/op"_s));
        window.press(Qt::Key_C, Qt::ControlModifier);
        const QStringList lines = QApplication::clipboard()->text().split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 2);
        QCOMPARE(lines[0].indexOf(u"mov"_s), lines[1].indexOf(u"inc"_s));
    }

    void aClickOpensAFoldAndTheStripScrolls()
    {
        TestWindow window;
        window.open(sampleLog());
        const ListingView& view = window.listing();
        QCOMPARE(view.rowCount(), 7);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, pointAt(view, coldCall, 400));
        QCOMPARE(view.rowCount(), 210);
        auto* strip = view.findChild<ScrollStrip*>();
        QTest::mouseClick(strip, Qt::LeftButton, {}, {5, strip->height() - 2});
        QVERIFY(view.visibleRows().contains(view.rowCount() - 1));
    }

    void findReachesIntoFoldsAndSaysWhenThereIsNothing()
    {
        TestWindow window;
        window.open(sampleLog());
        window.press(Qt::Key_F, Qt::ControlModifier);
        window.type(u"rarely"_s);
        QCOMPARE(window.currentInstruction(), coldCall);
        QCOMPARE(window.listing().table().ref(window.listing().currentRow()).kind, RowKind::Instruction);
        window.type(u"!"_s);
        QVERIFY(window.child<QStatusBar>().currentMessage().contains(u"is not in this view"_s));
        window.press(Qt::Key_Escape);
        QVERIFY(window.listing().hasFocus());
    }

    void viewOptionsKeepThePlace()
    {
        TestWindow window;
        window.open(sampleLog());
        const int rowHeight = window.listing().rowRect(0).height();
        window.press(Qt::Key_Semicolon, Qt::ControlModifier);
        window.press(Qt::Key_K, Qt::ControlModifier);
        window.press(Qt::Key_2, Qt::AltModifier);
        window.press(Qt::Key_Equal, Qt::ControlModifier);
        QCOMPARE(window.listing().rowCount(), 211);
        QCOMPARE(window.currentInstruction(), hottest);
        QCOMPARE(window.listing().table().row(window.listing().currentRow()).cells.front().text(), u"5,000"_s);
        QCOMPARE_GT(window.listing().rowRect(0).height(), rowHeight);
    }

    void theLogTabShowsTheCurrentInstructionAndSearches()
    {
        TestWindow window;
        window.open(sampleLog());
        window.press(Qt::Key_L, Qt::ControlModifier);
        const auto& view = window.child<LogView>();
        QVERIFY(view.selectionText().contains(u"inc %ecx"_s));
        window.press(Qt::Key_F, Qt::ControlModifier);
        window.type(u"jmh version"_s);
        QCOMPARE(view.currentRow(), 0);
    }

    void aTagWithLittleRoomIsShortenedAndNotDropped()
    {
        const RowTable table(listingOf({u"50|mov 0xc(%rsi),%eax ; implicit exception: dispatches to 0x1"_s}), {});
        const Appearance appearance(CodeTheme(defaultTheme(false)), 0);
        const int left =
            qRound(ColumnLayout(table.columns(), appearance).extents[table.columns().indexOf(ColumnStyle::Tag)].left);
        const int room = qRound(appearance.widthOf(8));
        QImage image(left + room, appearance.rowHeight, QImage::Format_RGB32);
        image.fill(appearance.theme.background);
        const QImage blank = image.copy(left, 1, room, appearance.rowHeight - 2);
        QPainter painter(&image);
        RowPainter(painter, table, appearance, image.width()).paintRows({0, 1});
        QVERIFY(image.copy(left, 1, room, appearance.rowHeight - 2) != blank);
    }

    void tooltipsShowMarkupLiterally()
    {
        const QString text = u"<b>a & \"b\"</b> <init>"_s;
        QCOMPARE(QTextDocumentFragment::fromHtml(plainToolTip(text)).toPlainText(), text);
    }
};

const bool isListingViewTestRegistered = registerTest<ListingViewTest>();

} // namespace

} // namespace asmheat::test

#include "listing_view_test.moc"
