#include "app/window/workspace.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"
#include "widgets/common/fact_page_view.h"
#include "widgets/overview/overview_page.h"
#include "widgets/overview/slice_dialog.h"

#include <QDoubleSpinBox>
#include <QSignalSpy>

namespace asmheat::test {

namespace {

class TimelineTest : public QObject
{
    Q_OBJECT

    static const FactPageView& pageOf(const TestWindow& window)
    {
        return *window.main().workspace().overviewPage().findChild<FactPageView*>();
    }
    static Slice sliceOf(const TestWindow& window)
    {
        return window.main().selection().place().log->slice.value_or(Slice());
    }

    static QPoint linkTo(const TestWindow& window, const Slice& slice)
    {
        const auto found =
            std::ranges::find(pageOf(window).links(), slice, [](const PlacedLink& each) { return each.link.slice; });
        return found == pageOf(window).links().end() ? QPoint() : found->area.center().toPoint();
    }

    static void startASecondLater(const TestWindow& window)
    {
        window.press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        auto* from = window.child<SliceDialog>().findChild<QDoubleSpinBox*>();
        QTest::keyClick(from, Qt::Key_Up);
        QTest::keyClick(from, Qt::Key_Return);
        window.settle();
    }

private Q_SLOTS:
    void draggingClickingAndAKeyLimitEveryView()
    {
        const TestWindow window;
        QVERIFY(window.dropFiles({storedProgram()}));
        QWidget* viewport = pageOf(window).viewport();
        const int y = linkTo(window, {.thread = u"helper"_s}).y();
        QTest::mousePress(viewport, Qt::LeftButton, {}, {viewport->width() / 2, y});
        QTest::mouseMove(viewport, {viewport->width() - 2, y});
        QTest::mouseRelease(viewport, Qt::LeftButton, {}, {viewport->width() - 2, y});
        window.settle();
        QVERIFY(sliceOf(window).from > 1 && !sliceOf(window).to);

        QTest::mouseClick(viewport, Qt::LeftButton, {}, linkTo(window, {}));
        window.settle();
        QVERIFY(!sliceOf(window).limitsSamples());

        QTest::mouseClick(viewport, Qt::LeftButton, {}, linkTo(window, {.thread = u"helper"_s}));
        window.settle();
        startASecondLater(window);
        QCOMPARE(sliceOf(window), (Slice{.from = 1, .thread = u"helper"_s}));
    }

    void theDialogKeepsAPatternOfThreads()
    {
        const TestWindow window;
        window.main().session().open({storedProgram()}, Intent::Show, {}, {.thread = u"help*"_s});
        window.settle();
        startASecondLater(window);
        QCOMPARE(sliceOf(window), (Slice{.from = 1, .thread = u"help*"_s}));
    }

    void aNarrowerPageKeepsItsFocusedLinkIfItStillHasIt_data()
    {
        QTest::addColumn<bool>("isLast");
        QTest::newRow("first") << false;
        QTest::newRow("last") << true;
    }

    void aNarrowerPageKeepsItsFocusedLinkIfItStillHasIt()
    {
        QFETCH(const bool, isLast);
        const TestWindow window;
        window.main().resize(1600, 800);
        QVERIFY(window.dropFiles({storedProgram()}));
        window.main().workspace().overviewPage().setFocus();
        const int links = countOf(pageOf(window).links());
        for (int link = 0; link < (isLast ? links : 1); ++link)
            window.press(Qt::Key_Tab);
        window.main().resize(700, 800);
        window.settle();
        QCOMPARE_LT(countOf(pageOf(window).links()), links);
        const QSignalSpy followed(&pageOf(window), &FactPageView::linkActivated);
        window.press(Qt::Key_Return);
        QCOMPARE(followed.isEmpty(), isLast);
    }
};

const bool isTimelineTestRegistered = registerTest<TimelineTest>();

} // namespace

} // namespace asmheat::test

#include "timeline_test.moc"
