#include "app/window/workspace.h"
#include "core/wording/messages.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/compare/two_sided_page.h"
#include "widgets/log/log_page.h"
#include "widgets/log/log_view.h"
#include "widgets/log/message_list.h"
#include "widgets/overview/overview_page.h"
#include "widgets/paint/colors.h"
#include "widgets/source/source_pane.h"
#include "widgets/start/start_page.h"
#include "widgets/tree/region_tree_view.h"
#include "widgets/tree/tree_node.h"

#include <QAccessible>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QScrollBar>
#include <QStatusBar>
#include <QTabBar>
#include <QToolButton>

namespace asmheat::test {

namespace {

/// Notes the class of each widget that is shown.
class ShowWatcher : public QObject
{
public:
    ShowWatcher() { QApplication::instance()->installEventFilter(this); }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (const auto* widget = qobject_cast<QWidget*>(watched); widget != nullptr && event->type() == QEvent::Show)
            (widget->isWindow() ? windows : parts) << QString::fromLatin1(widget->metaObject()->className());
        return false;
    }

    QStringList windows;
    QStringList parts;
};

class WindowTest : public QObject
{
    Q_OBJECT

    /// The widgets that the key reaches, until it comes round.
    static QSet<QWidget*> stopsOf(const TestWindow& window, Qt::Key key)
    {
        constexpr int morePressesThanStops = 60;
        QSet<QWidget*> stops;
        for (int press = 0; press < morePressesThanStops; ++press) {
            window.press(key);
            stops << QApplication::focusWidget();
        }
        return stops;
    }

    template<typename Widget>
    static bool reachesAll(const TestWindow& window, const QSet<QWidget*>& stops)
    {
        return std::ranges::all_of(window.main().findChildren<Widget*>(), [&stops](Widget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->focusPolicy() == Qt::NoFocus ||
                   stops.contains(widget);
        });
    }

private Q_SLOTS:
    void tabReachesEverythingBothWays()
    {
        TestWindow window;
        window.open(runText({regionText({u"50|inc %eax"_s}), regionText({u"50|inc %eax"_s})}));
        window.press(Qt::Key_F6);
        window.press(Qt::Key_F7);
        window.settle();
        for (const bool compares : {false, true}) {
            if (const LogPtr log = window.main().session().logs().front(); compares) {
                window.main().workspace().compare({log, 0, 0}, {log, 0, 1});
                window.settle();
            }
            const QSet<QWidget*> stops = stopsOf(window, Qt::Key_Tab);
            QCOMPARE(stopsOf(window, Qt::Key_Backtab), stops);
            QVERIFY(reachesAll<QComboBox>(window, stops) && reachesAll<QToolButton>(window, stops) &&
                    reachesAll<QAbstractScrollArea>(window, stops));
        }
    }

    void aFoldedTreeComesBackWithItsWidth()
    {
        TestWindow window;
        window.open(runText({regionText({u"30|inc %eax"_s})}));
        const int width = window.tree().width();
        window.main().resize(700, 600);
        window.settle();
        QVERIFY(!window.tree().isVisible());
        window.press(Qt::Key_F7);
        window.press(Qt::Key_F7);
        window.press(Qt::Key_Backtab, Qt::ControlModifier | Qt::ShiftModifier);
        window.settle();
        QCOMPARE(window.main().workspace().currentPage(), &window.main().workspace().overviewPage());
        QCOMPARE_GT(window.tree().width(), width * 2 / 3);
    }

    void theTreeKeepsTheFocusPastRegionsWithoutCode()
    {
        TestWindow window;
        const QByteArray native =
            "....[Hottest Region 1]......\nlibm.so.6, tan (20 bytes)\n\n <no assembly is recorded, "
            "native region>\n..........\n  60.00%  <total for region 1>\n\n";
        window.open(runText({native + regionText({u"30|inc %eax"_s}, 2)}));
        window.press(Qt::Key_T, Qt::ControlModifier);
        for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Down, Qt::Key_Up, Qt::Key_Up}) {
            window.press(key);
            window.settle();
            QVERIFY(window.tree().hasFocus());
        }
    }

    void aSearchOfTheLogEndsLaterAndSaysWhenItFails()
    {
        TestWindow window;
        window.open(runText({regionText({u"50|inc %eax"_s, u"1|neg %ebx"_s})}));
        window.press(Qt::Key_L, Qt::ControlModifier);
        window.settle();
        window.press(Qt::Key_F, Qt::ControlModifier);
        window.type(u"neg %"_s);
        window.settle();
        QVERIFY(window.child<LogView>().selectionText().contains(u"neg %ebx"_s));
        window.type(u"zz"_s);
        window.settle();
        QCOMPARE(window.main().statusBar()->currentMessage(), u"“neg %zz” is not in this view."_s);
    }

    void findScrollsSidewaysToItsMatchAndBack()
    {
        const TestWindow window;
        const QByteArray log = runText({regionText(
            {u"50|inc %eax ; - a.%1::run@1 (line 3)"_s.arg(QString(160, u'B')), u"9|neg %ebx"_s, u"jl @0"_s})});
        QVERIFY(window.dropFiles({window.write(u"a.log"_s, log), window.write(u"b.log"_s, log)}));
        for (const Qt::Key tab : {Qt::Key_M, Qt::Key_2, Qt::Key_L}) {
            window.press(tab, Qt::ControlModifier);
            window.settle();
            const auto scrollAfterFinding = [&window](const QString& query) {
                window.press(Qt::Key_F, Qt::ControlModifier);
                window.type(query);
                window.settle();
                return window.main().workspace().currentView()->horizontalScrollBar()->value();
            };
            QCOMPARE_GT(scrollAfterFinding(tab == Qt::Key_L ? u"(line 3)"_s : u"run:3"_s), 200);
            QCOMPARE(scrollAfterFinding(u"neg"_s), 0);
        }
    }

    void aLeapScrollsBackFromAMatchAndHeadingsStayInSight()
    {
        TestWindow window;
        window.open(runText({regionText(
            {u"50|inc %eax ; - a.%1::run@1 (line 3)"_s.arg(QString(160, u'B')), u"9|neg %ebx"_s, u"jl @0"_s})}));
        const ListingView& view = window.listing();
        window.press(Qt::Key_F, Qt::ControlModifier);
        window.type(u"run:3"_s);
        QCOMPARE_GT(view.horizontalScrollBar()->value(), 600);
        const auto heading = [&view] { return view.viewport()->grab(view.rowRect(0).adjusted(0, 2, 0, -2)).toImage(); };
        const QImage scrolledFar = heading();
        QCOMPARE_GT(scrolledFar.convertToFormat(QImage::Format_Indexed8).colorCount(), 8);
        view.horizontalScrollBar()->setValue(400);
        QCOMPARE(heading(), scrolledFar);
        window.press(Qt::Key_Escape);
        window.press(Qt::Key_H);
        QCOMPARE(view.horizontalScrollBar()->value(), 0);
    }

    void findSeesNotesAndSaysWhenItsMatchIsHidden()
    {
        TestWindow window;
        window.open(runText(
            {regionText({u"50|inc %eax"_s, u"9|neg %ebx ; - a.C::in@1 (line 3)\n ; - a.C::out@1 (line 4)"_s})}));
        window.press(Qt::Key_N);
        window.type(u"keep me"_s);
        window.press(Qt::Key_Return);
        window.settle();
        const auto remarkOn = [&window](const QString& query) {
            window.press(Qt::Key_F, Qt::ControlModifier);
            window.type(query);
            return window.main().statusBar()->currentMessage();
        };
        QVERIFY(remarkOn(u"::out"_s).contains(u"a comment that this row hides"_s));
        QCOMPARE(window.currentInstruction(), 1);
        QCOMPARE(remarkOn(u"keep me"_s), QString());
        QCOMPARE(window.currentInstruction(), 0);
    }

    void theSourceStartsAsWideAsItOpens()
    {
        enum class Shown : std::uint8_t { BySettings, BeforeTheWindow, Later };
        const auto widthOfSource = [](Shown shown) {
            const QTemporaryDir folder;
            QSettings store(folder.filePath(u"settings.conf"_s), QSettings::IniFormat);
            store.setValue("view/source", shown == Shown::BySettings);
            Session session;
            MainWindow window(store, session);
            window.options().set(&Preferences::showsSource, shown != Shown::Later);
            session.open({u":/logs/g1.log"_s});
            window.show();
            const SourcePane& source = window.workspace().sourcePane();
            const bool isOpen = QTest::qWaitFor([&window] { return window.workspace().isVisible(); });
            window.options().set(&Preferences::showsSource, true);
            QCoreApplication::processEvents();
            return isOpen ? source.width() : 0;
        };
        QCOMPARE_GT(widthOfSource(Shown::BySettings), widthOfSource(Shown::Later) * 9 / 10);
        QCOMPARE_GT(widthOfSource(Shown::BeforeTheWindow), widthOfSource(Shown::Later) * 9 / 10);
    }

    void theHeatStaysWhileTheCodeScrollsSideways()
    {
        TestWindow window;
        window.open(
            runText({regionText({u"50|inc %eax"_s, u"1|mov 0x1000(%r10,%r11,8),%r12  ; "_s + QString(300, u'x')})}));
        window.press(Qt::Key_Semicolon, Qt::ControlModifier);
        const auto part = [&view = window.listing()](int left) {
            return view.viewport()->grab({left, 0, 40, 100}).toImage();
        };
        const QImage heat = part(0);
        const QImage code = part(200);
        window.listing().horizontalScrollBar()->setValue(100);
        QCOMPARE(part(0), heat);
        QVERIFY(part(200) != code);
    }

    void theMenuOfComparisonsNamesItsLeftSide()
    {
        TestWindow window;
        const QByteArray region = regionText({u"50|inc %eax"_s});
        window.open(runText({region, region}));
        window.clickTreeRow(u"Fork 2"_s);
        window.press(Qt::Key_D, Qt::ControlModifier);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QCOMPARE(menu->actions().size(), 4);
        QCOMPARE(menu->actions().at(2)->text(), u"Fork 2 against:"_s);
        QTest::keyClick(menu, Qt::Key_Up);
        QTest::keyClick(menu, Qt::Key_Return);
        window.settle();
        const TwoSidedPage* page = window.main().workspace().currentTwoSidedPage();
        QVERIFY(page);
        QCOMPARE(page->left().fork, 1);
        QCOMPARE(page->right().fork, 0);
    }

    void theOverviewsTabStaysInViewBesideFiveComparisons()
    {
        TestWindow window;
        window.main().resize(1280, 720);
        window.open(runText(QByteArrayList(6, regionText({u"50|inc %eax"_s}))));
        for (int fork = 2; fork <= 6; ++fork) {
            window.clickTreeRow(u"Fork %1"_s.arg(fork));
            window.press(Qt::Key_D, Qt::ControlModifier);
            QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Up);
            QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
            window.settle();
        }
        const auto* tabs = window.main().workspace().findChild<QTabBar*>();
        QCOMPARE(tabs->count(), 10);
        QVERIFY(tabs->rect().contains(tabs->tabRect(0)));
        QVERIFY(tabs->rect().contains(tabs->tabRect(9)));
    }

    void theButtonOfWarningsLeadsPastNotesToOne()
    {
        TestWindow window;
        const QByteArray log = runText({regionText({u"50|inc %eax"_s, u"ret"_s})});
        window.open(log.left(log.lastIndexOf("<total")).simplified());
        QTest::mouseClick(window.main().statusBar()->findChild<QToolButton*>(), Qt::LeftButton);
        const auto& messages = messagesOf(*window.main().session().logs().front());
        const int row = window.child<MessageList>().currentRow();
        QCOMPARE_GT(row, 0);
        QCOMPARE(messages.at(row).level, Level::Warning);
    }

    void aLongMessageWrapsInTheLogTab()
    {
        MessageList list;
        list.resize(600, 100);
        const auto heightFor = [&list](int words, int messages) {
            list.setMessages(std::vector<Message>(messages, {.text = u"remedy "_s.repeated(words)}));
            list.doItemsLayout();
            return list.height();
        };
        const int oneLine = heightFor(1, 1);
        QCOMPARE_GT(heightFor(40, 1), 2 * oneLine);
        QVERIFY(
            QTest::qWaitFor([&list] { return list.viewport()->rect().contains(list.visualItemRect(list.item(0))); }));
        QCOMPARE_LT(heightFor(40, 1000), 7 * oneLine);
        list.setCurrentRow(500);
        list.resize(300, list.height());
        QVERIFY(QTest::qWaitFor([&list] {
            const QRect item = list.visualItemRect(list.currentItem());
            return item.width() < 300 && list.viewport()->rect().intersects(item);
        }));
        list.setMessages(std::vector<Message>{{.text = u"remedy"_s}});
        QVERIFY(QTest::qWaitFor([&] { return list.height() == oneLine; }));
    }

    void anEmptyCheckBoxShowsOnADarkWindow()
    {
        QCheckBox box;
        box.setPalette(CodeTheme(defaultTheme(true)).palette());
        const QImage image = box.grab().toImage();
        double strongest = 0;
        for (int x = 0; x < image.width(); ++x)
            strongest = std::max(
                strongest, contrast(image.pixelColor(x, image.height() / 2), box.palette().color(QPalette::Window)));
        QCOMPARE_GE(strongest, 3);
    }

    void noStrayWindowFlashesUp()
    {
        const ShowWatcher watcher;
        const TestWindow window;
        window.main().session().open({u":/logs/g1.log"_s, u":/logs/parallel.log"_s});
        window.settle();
        QCOMPARE(watcher.windows, QStringList{u"asmheat::MainWindow"_s});
    }

    void aLogThatLoadsAtOnceSkipsTheStartPage()
    {
        const TestWindow window;
        window.main().hide();
        const ShowWatcher watcher;
        window.main().session().open({u":/logs/g1.log"_s});
        window.main().showWhenLoaded(std::chrono::minutes(1));
        QVERIFY(QTest::qWaitFor([&window] { return window.main().isVisible(); }));
        QVERIFY(!watcher.parts.contains(u"asmheat::StartPage"_s));
    }

    void whatWaitedForTheFirstFrameFollowsInOrder()
    {
        const TestWindow other;
        const QByteArray log = runText({regionText({u"50|inc %eax"_s})});
        const QStringList paths{other.write(u"a.log"_s, log), other.write(u"b.log"_s, log)};
        QSettings store(other.path(u"own.ini"_s), QSettings::IniFormat);
        Session session;
        session.open(paths);
        MainWindow window(store, session);
        QVERIFY(QTest::qWaitFor([&session] { return !session.isLoading(); }));
        window.show();

        const auto& tree = *window.findChild<RegionTreeView*>();
        QVERIFY(QTest::qWaitFor([&tree] { return tree.model()->rowCount() == 2; }));
        QCOMPARE(tree.nodeAt(tree.model()->index(0, 0)).place.log, session.logs().front());
        QCOMPARE(tree.nodeAt(tree.currentIndex()).place, window.selection().place());
        QCOMPARE(QFileInfo(window.settings().recentFiles().constFirst()).fileName(), u"b.log"_s);
    }

    void whatTakesTheFocusHasAnAccessibleName()
    {
        const TestWindow window;
        window.main().session().open({u":/logs/g1.log"_s, u":/logs/parallel.log"_s});
        window.settle();
        QStringList nameless;
        for (const auto all = window.main().findChildren<QWidget*>(); QWidget * widget : all) {
            if (widget->window() == &window.main() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                widget->focusProxy() == nullptr &&
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                nameless << u"%1 in %2"_s.arg(QLatin1StringView(widget->metaObject()->className()),
                                              QLatin1StringView(widget->parent()->metaObject()->className()));
        }
        QCOMPARE(nameless.join(u", "), QString());
    }
};

const bool isWindowTestRegistered = registerTest<WindowTest>();

} // namespace

} // namespace asmheat::test

#include "window_test.moc"
