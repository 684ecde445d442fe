#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/log/log_view.h"
#include "widgets/rows/scroll_strip.h"

#include <QMenu>
#include <QScrollBar>

namespace asmheat::test {

namespace {

class PaintingTest : public QObject
{
    Q_OBJECT

    static bool coversEveryPixel(const RowView& view, double ratio)
    {
        constexpr QRgb stale = 0xffff00ff;
        QImage image(view.viewport()->size() * ratio - QSize(1, 1), QImage::Format_RGB32);
        image.setDevicePixelRatio(ratio);
        image.fill(stale);
        view.viewport()->render(&image, {}, {}, {});
        return image.createMaskFromColor(stale) == image.createMaskFromColor(0x01020304);
    }

    static QMenu& menuTitled(const TestWindow& window, const QString& title)
    {
        const auto menus = window.main().findChildren<QMenu*>();
        return **std::ranges::find(menus, title, &QMenu::title);
    }

private Q_SLOTS:
    void theDefaultThemesAreThoseOfTheLibrary()
    {
        for (const bool isDark : {false, true})
            QCOMPARE(libraryTheme(defaultTheme(isDark).name), defaultTheme(isDark));
    }

    void theMenuListsTheOtherThemesOnce()
    {
        const TestWindow window;
        QMenu& themes = menuTitled(window, u"Colour &theme"_s);
        for (int time = 0; time < 2; ++time) {
            themes.popup({});
            themes.close();
        }
        QMenu& more = menuTitled(window, u"&More"_s);
        const QList<QAction*> others = more.actions();
        QCOMPARE(countOf(others), countOf(themeTitles()) - 2);
        more.popup({});
        QTest::keyClick(&more, Qt::Key_Down);
        QTest::keyClick(&more, Qt::Key_Return);
        QCOMPARE(window.main().options().appearance().theme.name, others.front()->text());
    }

    void sourceIsColouredAcrossLinesInAnyOrder()
    {
        const QStringList lines{u"/*"_s, u"int"_s, u"*/"_s, u"int"_s};
        const auto highlighter = std::make_unique<Highlighter>(u"A.java"_s, [&](int line) { return lines[line]; });
        const auto colorOf = [&](int line) { return highlighter->runsOf(line, defaultTheme(false).name).at(0).color; };
        QCOMPARE(colorOf(3), defaultTheme(false).mnemonic);
        QCOMPARE(colorOf(1), colorOf(0));
        QCOMPARE_NE(colorOf(1), colorOf(3));
    }

    void aLogIsColouredLikeTheListing()
    {
        const auto highlighter = std::make_unique<Highlighter>([](int) { return u"0x7f01: mov %eax,%ebx"_s; });
        for (const bool isDark : {false, true}) {
            const std::vector<ColoredRun> runs = highlighter->runsOf(1'000'000'000, defaultTheme(isDark).name);
            QCOMPARE(runs.back().color, defaultTheme(isDark).registers);
        }
    }

    void noViewLeavesStalePixels()
    {
        const TestWindow window;
        window.main().session().open({u":/logs/g1.log"_s, u":/logs/parallel.log"_s});
        window.settle();
        for (const Qt::Key tab : {Qt::Key_M, Qt::Key_2, Qt::Key_L}) {
            window.press(tab, Qt::ControlModifier);
            window.settle();
            const RowView& view = *window.main().workspace().currentView();
            for (const int position : {0, view.rowCount()}) {
                view.verticalScrollBar()->setValue(position);
                view.horizontalScrollBar()->setValue(position);
                for (const double ratio : {1.0, 1.25, 1.5, 2.0})
                    QVERIFY2(coversEveryPixel(view, ratio), qPrintable(view.accessibleName()));
            }
        }
    }

    void theStripFollowsTheThemeAndTheSize()
    {
        TestWindow window;
        window.open(contentsOf(u":/logs/g1.log"_s));
        QWidget& strip = *window.listing().findChild<ScrollStrip*>();
        const auto lastPixel = [&strip] { return strip.grab().toImage().pixelColor(5, strip.height() - 1); };
        window.listing().resize(800, 5000);
        QCOMPARE(lastPixel(), defaultTheme(false).background);
        window.main().options().setPreferences({.theme = defaultTheme(true).name});
        QCOMPARE(lastPixel(), defaultTheme(true).background);
        strip.setPalette(QPalette(Qt::magenta));
        window.listing().resize(800, 6000);
        QCOMPARE(lastPixel(), defaultTheme(true).background);
    }

    void narrowingAListingPaintsWithoutComplaint()
    {
        QTest::failOnWarning(QRegularExpression(u"QPainter"_s));
        TestWindow window;
        window.open(contentsOf(u":/logs/g1.log"_s));
        window.press(Qt::Key_2, Qt::ControlModifier);
        for (int width = 600; width < 900; width += 3) {
            window.listing().resize(width, 400);
            QVERIFY(coversEveryPixel(window.listing(), 1));
        }
    }

    void theScrollBarsHandleReachesBothEnds()
    {
        TestWindow window;
        window.open(contentsOf(u":/logs/g1.log"_s));
        window.press(Qt::Key_L, Qt::ControlModifier);
        window.settle();
        QScrollBar& bar = *window.child<LogView>().verticalScrollBar();
        bar.setValue(0);
        const QPoint top(bar.width() / 2, 2);
        const QPoint bottom(bar.width() / 2, bar.height() - 2);
        for (const auto& [from, to, value] : {std::tuple(top, bottom, bar.maximum()), std::tuple(bottom, top, 0)}) {
            QTest::mousePress(&bar, Qt::LeftButton, {}, from);
            QTest::mouseMove(&bar, to);
            QTest::mouseRelease(&bar, Qt::LeftButton, {}, to);
            QCOMPARE(bar.value(), value);
        }
    }
};

const bool isPaintingTestRegistered = registerTest<PaintingTest>();

} // namespace

} // namespace asmheat::test

#include "painting_test.moc"
