#include "core/notes/note_file.h"
#include "core/read/recording/manifest.h"
#include "tests/app/stand_in.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"
#include "widgets/common/fact_page_view.h"
#include "widgets/compare/comparison_page.h"
#include "widgets/overview/overview_page.h"
#include "widgets/record/benchmark_form.h"
#include "widgets/record/record_bar.h"
#include "widgets/record/record_dialog.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

namespace asmheat::test {

namespace {

class RecordWindowTest : public QObject
{
    Q_OBJECT

    static QStringList namesInFront(const TestWindow& window)
    {
        QStringList names;
        for (const LogPtr& log : window.main().workspace().logsInFront())
            names << (log ? QFileInfo(log->name).fileName() : QString());
        return names;
    }

    /// Up to the press of its button, which starts the recording.
    static void fillInDialog(const TestWindow& window, const StandIn& standIn, const QString& build)
    {
        window.press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        auto& dialog = window.child<RecordDialog>();
        const auto fields = dialog.findChild<BenchmarkForm*>()->findChildren<QLineEdit*>();
        QTest::keyClicks(fields.front(), standIn.path(u"target/benchmarks.jar"_s));
        auto* command = dialog.findChild<QLineEdit*>(Qt::FindDirectChildrenOnly);
        QCOMPARE(command->text(), u"mvn -B -q package"_s);
        command->selectAll();
        QTest::keyClicks(command, build);
        QTest::keyClicks(fields.back(), u" -prof gc"_s);
        auto* list = dialog.findChild<QListWidget*>();
        QCOMPARE(list->count(), 2);
        list->setCurrentRow(1);
        QTest::keyClick(list, Qt::Key_Space);
        QTest::keyClick(fields.back(), Qt::Key_Return);
    }

    static bool waitUntilRecorded(const TestWindow& window)
    {
        const bool hasEnded =
            QTest::qWaitFor([&window] { return !window.main().recorder().isRunning(); }, std::chrono::seconds(60));
        window.settle();
        return hasEnded;
    }

private Q_SLOTS:
    void oneKeyBuildsRecordsAndCompares()
    {
        const TestWindow window;
        const StandIn standIn;
        fillInDialog(window, standIn, u"echo >>builds"_s);
        QVERIFY(waitUntilRecorded(window));
        QCOMPARE(namesInFront(window), {u"weighted-1.asmheat"_s});
        QVERIFY(standIn.calls().value(0).contains(
            uR"( ^(bench\.Sums\.weighted)$ -f 3 -wi 4 -w 1 -i 4 -r 500ms -prof gc )"_s));
        QVERIFY(window.child<OverviewPage>().isVisible());

        window.press(Qt::Key_2, Qt::ControlModifier);
        window.press(Qt::Key_N);
        window.type(u"hot"_s);
        window.press(Qt::Key_Return);
        QCOMPARE(readNotes(standIn.path(u"asmheat-runs/weighted-1.asmheat.notes.json"_s)).value().size(), 1);

        for (const int before : {1, 2}) {
            window.press(Qt::Key_F12);
            QVERIFY(waitUntilRecorded(window));
            QCOMPARE(namesInFront(window),
                     (QStringList{u"weighted-%1.asmheat"_s.arg(before), u"weighted-%1.asmheat"_s.arg(before + 1)}));
        }
        window.press(Qt::Key_1, Qt::ControlModifier);
        QCOMPARE(namesInFront(window), {u"weighted-3.asmheat"_s});
        QCOMPARE(contentsOf(standIn.path(u"builds"_s)), "\n\n\n");
        QVERIFY(standIn.leftNothing());
    }

    void theDialogTakesAllBenchmarksTheirParametersOrAProgram()
    {
        const StandIn standIn;
        const QByteArray fields =
            " S 11 AverageTime E A 1 1 1 E E E E E E E E E E E E E M 1 4 size 2 8 0AA===== 8 2AANAA== E E E\n";
        RecordDialog dialog(
            {.jar = writeZipOf(standIn.path(u"target/benchmarks.jar"_s),
                               {{u"META-INF/BenchmarkList"_s,
                                 "JMH S 3 a.B S 1 x S 1 c" + fields + "JMH S 3 a.B S 1 x S 1 d" + fields}})});
        dialog.show();
        QVERIFY(!dialog.recipe());
        QTest::keyClick(dialog.findChild<QCheckBox*>(), Qt::Key_Space);
        QLineEdit* parameters = dialog.findChild<BenchmarkForm*>()->findChildren<QLineEdit*>().at(1);
        QCOMPARE(parameters->text(), u"size=4,64"_s);
        QCOMPARE(dialog.recipe().value_or(Recipe()).command.first(2), (QStringList{u"."_s, u"-f"_s}));
        QTest::keyClicks(parameters, u",512"_s);
        QCOMPARE(dialog.recipe().value_or(Recipe()).command.mid(1, 2), (QStringList{u"-p"_s, u"size=4,64,512"_s}));

        auto* tabs = dialog.findChild<QTabWidget*>();
        QTest::mouseClick(tabs->tabBar(), Qt::LeftButton, {}, tabs->tabBar()->tabRect(1).center());
        QTest::keyClicks(tabs->currentWidget()->findChild<QLineEdit*>(), u"java -jar \"my app.jar\""_s);
        const Recipe recipe = dialog.recipe().value_or(Recipe());
        QVERIFY(recipe.isProgram && recipe.build.isEmpty());
        QCOMPARE(recipe.command, (QStringList{u"java"_s, u"-jar"_s, u"my app.jar"_s}));
    }

    void oneClickRecordsWithTheWarmUpThatACautionGives()
    {
        const TestWindow window;
        const StandIn standIn;
        standIn.replay(
            standIn.console()
                .replace("\nIteration   1: ", "\nIteration   1: 9000 ns/op\nIteration   1: 9000 ns/op\nIteration   1: ")
                .replace("# Warmup Iteration", "# "));
        fillInDialog(window, standIn, u"true"_s);
        QVERIFY(waitUntilRecorded(window));
        window.clickTreeRow(u"plain"_s);
        window.settle();
        const auto& page = *window.main().workspace().overviewPage().findChild<FactPageView*>();
        const auto link =
            std::ranges::find_if(page.links(), [](const PlacedLink& each) { return !each.link.jmhOption.isEmpty(); });
        QVERIFY(link != page.links().end());
        QTest::mouseClick(page.viewport(), Qt::LeftButton, {}, link->area.center().toPoint());
        QVERIFY(waitUntilRecorded(window));
        QVERIFY2(standIn.calls().value(1).contains(u"-prof gc -wi 8 "_s) &&
                     standIn.calls().value(1).count(u"-wi"_s) == 1,
                 qPrintable(standIn.calls().join(u'\n')));
    }

    void theCommandsOfAStrangersRecordingRunOnlyWhenAgreed()
    {
        const TestWindow window;
        const StandIn standIn;
        ZipEntries entries = entriesOfZip(storedRecording(2));
        Manifest manifest = manifestFromJson(entries[u"recording.json"_s]).value();
        manifest.recipe.folder = standIn.project();
        manifest.recipe.build = u"echo their words; false"_s;
        entries[u"recording.json"_s] = manifestToJson(manifest);
        QVERIFY(window.dropFiles({writeZipOf(window.path(u"theirs.asmheat"_s), entries)}));
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
            const DialogAnswers answers(answer);
            window.press(Qt::Key_F12);
            QVERIFY(waitUntilRecorded(window));
            QCOMPARE(answers.count(), 1);
            QCOMPARE(window.visibleText().contains(u"The build failed"_s), answer == QMessageBox::Yes);
        }
    }

    void stoppingAndClosingKeepWhatWasComplete()
    {
        for (const bool closes : {false, true}) {
            const TestWindow window;
            const StandIn standIn;
            qputenv("STAND_IN_AT", "# Fork: 2");
            fillInDialog(window, standIn, u"true"_s);
            QVERIFY(standIn.waitUntilItHangs());
            QVERIFY(QTest::qWaitFor([&window] { return window.visibleText().contains(u"fork 2 of 2"_s); }));
            for (const auto answer : closes ? std::vector{QMessageBox::Cancel, QMessageBox::Yes}
                                            : std::vector<QMessageBox::StandardButton>()) {
                QVERIFY(window.main().recorder().isRunning() && window.main().isVisible());
                const DialogAnswers answers(answer);
                window.main().close();
                QCOMPARE(answers.count(), 1);
            }
            if (!closes)
                QTest::mouseClick(window.child<RecordBar>().findChild<QPushButton*>(), Qt::LeftButton);
            QVERIFY(waitUntilRecorded(window));
            QCOMPARE(window.main().isVisible(), !closes);
            QCOMPARE(namesInFront(window), {u"weighted-1.asmheat"_s});
            QVERIFY(standIn.leftNothing());
        }
    }
};

const bool isRecordWindowTestRegistered = registerTest<RecordWindowTest>();

} // namespace

} // namespace asmheat::test

#include "record_window_test.moc"
