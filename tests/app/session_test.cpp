#include "app/window/workspace.h"
#include "core/output/fact_page_text.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/common/fact_page_view.h"
#include "widgets/overview/overview_page.h"
#include "widgets/start/start_page.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMimeData>
#include <QPushButton>
#include <QSaveFile>

namespace asmheat::test {

namespace {

class SessionTest : public QObject
{
    Q_OBJECT

    static QByteArray logWithHeat(int percent)
    {
        return runText({regionText({u"5|inc %eax"_s, u"%1|inc %ebx"_s.arg(percent)})});
    }

    static int logCount(const TestWindow& window) { return countOf(window.main().session().logs()); }

private Q_SLOTS:
    void theStartPageOffersTheExample()
    {
        const TestWindow window;
        QVERIFY(window.child<StartPage>().isVisible());
        QTest::mouseClick(window.child<StartPage>().findChildren<QPushButton*>().at(2), Qt::LeftButton);
        window.settle();
        QCOMPARE(logCount(window), 1);
        const QString overview =
            pageAsText(window.main().workspace().overviewPage().findChild<FactPageView*>()->page());
        QVERIFY2(overview.contains(u"An atomic update takes time"_s) &&
                     overview.contains(u"incrementAndGet(bucketOf"_s),
                 qPrintable(overview));
        window.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(window.child<StartPage>().isVisible());
    }

    void aDroppedFileOpensOnlyOnce()
    {
        const TestWindow window;
        const QString path = window.write(u"a.log"_s, logWithHeat(50));
        QVERIFY(window.dropFiles({path}));
        QVERIFY(window.listing().listing());
        QVERIFY(window.dropFiles({path}));
        QCOMPARE(logCount(window), 1);
    }

    void pastedTextOpens()
    {
        const TestWindow window;
        QApplication::clipboard()->setText(QString::fromUtf8(logWithHeat(50)));
        window.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(window.currentInstruction(), 1);
        QVERIFY(window.main().settings().recentFiles().isEmpty());
    }

    void aDroppedFileThatIsNoLogChangesNothing()
    {
        TestWindow window;
        window.open(logWithHeat(50));
        const Cursor cursor = window.main().selection().cursor();
        QVERIFY(window.dropFiles({window.write(u"notes.txt"_s, "shopping list")}));
        QVERIFY(window.failure().contains(u"notes.txt: It holds no JMH run"_s));
        QCOMPARE(logCount(window), 1);
        QCOMPARE(window.main().selection().cursor(), cursor);
    }

    void aLogWithoutAssemblyShowsItsScoreAndWhy()
    {
        TestWindow window;
        const QByteArray text = logWithHeat(50);
        window.open(text.first(text.indexOf("Secondary")) + "# Run complete.\n");
        const QString page =
            window.main().workspace().currentPage()->findChild<FactPageView*>()->accessibleDescription();
        QVERIFY(page.contains(u"10.000 ns/op"_s) && page.contains(u"-prof perfasm"_s));
    }

    void aChangedFileReloadsAndKeepsThePlace()
    {
        TestWindow window;
        window.open(logWithHeat(50));
        window.press(Qt::Key_Up);
        const auto heat = [&window] { return window.listing().listing()->compilation().heat.at(1, 0); };
        window.write(u"test.log"_s, logWithHeat(60) + '\n');
        QVERIFY(QTest::qWaitFor([&] { return heat() == 60.0; }));
        QCOMPARE(window.currentInstruction(), 0);

        QSaveFile replacement(window.path(u"test.log"_s));
        QVERIFY(replacement.open(QIODevice::WriteOnly));
        replacement.write(logWithHeat(70));
        QVERIFY(replacement.commit());
        QVERIFY(QTest::qWaitFor([&] { return heat() == 70.0; }));

        window.write(u"test.log"_s, "");
        QVERIFY(QTest::qWaitFor([&] { return window.failure().contains(u"stays open"_s); }));
        QCOMPARE(heat(), 70.0);
    }

    void aRerunThatRewritesTheLogComesBackToThePlace()
    {
        TestWindow window;
        const QByteArray report = regionText({u"50|inc %eax"_s});
        const QByteArray log = runText({report, report});
        window.open(log);
        window.clickTreeRow(u"Fork 2"_s);
        for (const QByteArray& version : {log.first(log.indexOf("# Fork: 2")), log}) {
            window.write(u"test.log"_s, version);
            window.press(Qt::Key_F5);
        }
        QCOMPARE(window.main().selection().place().fork, 1);
    }

    void aCancelledLoadOpensNothing()
    {
        const TestWindow window;
        window.main().session().open({window.write(u"a.log"_s, logWithHeat(50))});
        window.main().session().cancelLoading();
        window.settle();
        QCOMPARE(logCount(window), 0);
        QCOMPARE(window.failure(), QString());
    }

    void preferencesLayoutAndRecentFilesOutliveTheWindow()
    {
        TestWindow window;
        window.open(logWithHeat(50));
        const Preferences chosen{Unit::Time, false, true, 2, u"Breeze Dark"_s};
        window.main().options().setPreferences(chosen);
        window.main().resize(760, 640);
        window.restart();
        QCOMPARE(window.main().options().preferences(), chosen);
        QVERIFY(window.main().options().appearance().theme.isDark);
        QCOMPARE(window.main().height(), 640);
        QCOMPARE(window.main().settings().recentFiles(),
                 QStringList{QFileInfo(window.path(u"test.log"_s)).canonicalFilePath()});
    }

    void settingsOfTheFirstFormatOpen()
    {
        const TestWindow window;
        QSettings store(window.write(u"old.ini"_s, contentsOf(fixturePath(u"../stored/settings-1.conf"_s))),
                        QSettings::IniFormat);
        QCOMPARE(Settings(store).preferences(), (Preferences{Unit::Samples, false, true, 3, u"Breeze Dark"_s}));
        QCOMPARE(Settings(store).recentFiles(), (QStringList{u"/a.log"_s, u"/b.log"_s}));
    }

    void droppedSavedFilesJoinTheOpenLog()
    {
        const TestWindow window;
        const QString stem = fixturePath(u"nohsdis-jdk25-saved"_s);
        QVERIFY(window.dropFiles({stem + u".log"_s}));
        window.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(window.visibleText().contains(u"shows only"_s));
        QVERIFY(window.dropFiles({fixturePath(u"binutils-jdk17-saved.perf.xz"_s)}));
        QVERIFY(window.failure().contains(u"not from the run"_s));
        QVERIFY(window.dropFiles({stem + u".perf.xz"_s, stem + u".hotspot.log.xz"_s}));
        QCOMPARE(logCount(window), 1);
        QVERIFY(window.visibleText().contains(u"the whole method"_s));

        window.main().options().set(&Preferences::decoding, DecodeOptions{.usesIntelSyntax = true});
        window.settle();
        window.press(Qt::Key_A, Qt::ControlModifier);
        QVERIFY(window.listing().selectionText().contains(u"ymm"_s) &&
                !window.listing().selectionText().contains(u"%ymm"_s));
        QVERIFY(!window.visibleText().contains(u"shows only"_s));
    }
};

const bool isSessionTestRegistered = registerTest<SessionTest>();

} // namespace

} // namespace asmheat::test

#include "session_test.moc"
