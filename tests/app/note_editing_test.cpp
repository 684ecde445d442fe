#include "app/window/workspace.h"
#include "core/notes/note_file.h"
#include "core/output/comparison_text.h"
#include "core/output/text_rows.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/notes/note_editor.h"
#include "widgets/notes/notes_page.h"
#include "widgets/tree/region_tree.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTest>

namespace asmheat::test {

namespace {

class NoteEditingTest : public QObject
{
    Q_OBJECT

    static QByteArray logText(const QString& hottest = u"inc %ebx"_s)
    {
        return runText({regionText({u"5|inc %eax"_s, u"50|"_s + hottest, u"5|inc %ecx"_s})});
    }

    static void writeNote(const TestWindow& window, const QString& text)
    {
        window.press(Qt::Key_N);
        window.type(text);
        window.press(Qt::Key_Return);
    }

    static QStringList storedTexts(const QString& path)
    {
        return readNotes(path).value_or(Notes()) | std::views::transform(&Note::text) | std::ranges::to<QStringList>();
    }

    static QString shownText(const TestWindow& window)
    {
        return rowsAsText(window.listing().table(), {0, window.listing().rowCount()});
    }

    /// Answers the file dialog that is about to open.
    static void answerWith(QTimer& timer, const QString& path)
    {
        timer.callOnTimeout(&timer, [&timer, path] {
            if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
                timer.stop();
                auto* name = dialog->findChild<QLineEdit*>(u"fileNameEdit"_s);
                name->setText(path);
                QTest::keyClick(name, Qt::Key_Return);
            }
        });
        timer.start(10);
    }

private Q_SLOTS:
    void addEditDeleteAndUndo()
    {
        TestWindow window;
        window.open(logText());
        const QString file = notesPathFor(window.path(u"test.log"_s));
        writeNote(window, u"<i>hot"_s);
        QVERIFY(shownText(window).contains(u"» <i>hot"_s));
        writeNote(window, u" spot"_s);
        QCOMPARE(storedTexts(file), {u"<i>hot spot"_s});
        window.press(Qt::Key_Delete);
        QCOMPARE(storedTexts(file), {});
        window.press(Qt::Key_Z, Qt::ControlModifier);
        window.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(storedTexts(file), {u"<i>hot"_s});
        QCOMPARE(contentsOf(window.path(u"test.log"_s)), logText());

        window.restart();
        window.open(logText());
        QVERIFY(shownText(window).contains(u"» <i>hot"_s));
    }

    void aNoteOnARangeShowsInAComparison()
    {
        TestWindow window;
        window.open(logText());
        window.press(Qt::Key_Down, Qt::ShiftModifier);
        writeNote(window, u"both"_s);
        QVERIFY(window.dropFiles({window.write(u"other.log"_s, logText(u"dec %ebx"_s))}, {0.8, 0.5}));
        const ComparisonSheet& sheet = *window.child<ComparisonView>().sheet();
        const QString text = sheetAsText(sheet, {0, sheet.rowCount()});
        QVERIFY(text.contains(u"» both"_s));
        QCOMPARE(text.count(u'┃'), 3);
    }

    void notesThatNoLongerFitAreListed()
    {
        TestWindow window;
        window.open(logText());
        writeNote(window, u"old"_s);
        window.open(logText(u"neg %ebx"_s));
        QVERIFY(!shownText(window).contains(u"old"_s));
        writeNote(window, u"new"_s);
        window.main().workspace().showPage(window.main().workspace().notesPage());
        QVERIFY(window.visibleText().contains(u"no longer has the code of 1"_s));
        QCOMPARE(storedTexts(notesPathFor(window.path(u"test.log"_s))), (QStringList{u"old"_s, u"new"_s}));
    }

    void twoWindowsShareTheirNotes()
    {
        TestWindow first;
        first.open(logText());
        const TestWindow second;
        second.main().session().open({first.path(u"test.log"_s)});
        second.settle();
        writeNote(second, u"second"_s);
        first.main().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&first.main()));
        first.press(Qt::Key_Down);
        writeNote(first, u"first"_s);
        QVERIFY(shownText(first).contains(u"» second"_s));
        QVERIFY(QTest::qWaitFor([&second] { return shownText(second).contains(u"» first"_s); }));
    }

    void aDamagedFileStaysAndTheUserIsAskedForAnother()
    {
        TestWindow window;
        const QString damaged = window.write(u"test.log.notes.json"_s, "{");
        window.open(logText());
        QVERIFY(window.failure().contains(u"damaged"_s));
        QTimer answer;
        answerWith(answer, window.path(u"elsewhere.json"_s));
        writeNote(window, u"kept"_s);
        QCOMPARE(storedTexts(window.path(u"elsewhere.json"_s)), {u"kept"_s});
        QCOMPARE(contentsOf(damaged), "{");
    }

    void aNoteThatIsTooLongIsNeverDroppedUnasked()
    {
        TestWindow window;
        window.open(logText());
        window.press(Qt::Key_N);
        auto* editor = window.child<NoteEditor>().findChild<QPlainTextEdit*>();
        const QString text(longestNote + 1, u'x');
        editor->setPlainText(text);
        const DialogAnswers cancelled(QMessageBox::Cancel);
        window.press(Qt::Key_F5);
        window.main().workspace().editNote();
        window.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!window.main().close());
        QCOMPARE(cancelled.count(), 2);
        QVERIFY(editor->isVisible());
        QCOMPARE(editor->toPlainText(), text);
        editor->clear();
    }

    void unsavedNotesStayShownUntilTheyAreSaved()
    {
        TestWindow window;
        const QString damaged = window.write(u"test.log.notes.json"_s, "{");
        window.open(logText());
        const DialogAnswers cancelled(QMessageBox::Cancel);
        writeNote(window, u"kept"_s);
        window.press(Qt::Key_F5);
        QVERIFY(window.visibleText().contains(u"not saved yet"_s));
        QVERIFY(!window.main().close());
        QVERIFY(QFile::remove(damaged));
        QVERIFY(window.main().close());
        QCOMPARE(storedTexts(damaged), {u"kept"_s});
    }

    void deleteActsOnlyWhereTheNoteIsInFront()
    {
        TestWindow window;
        window.open(logText());
        writeNote(window, u"kept"_s);
        const QString file = notesPathFor(window.path(u"test.log"_s));
        for (const Qt::Key away : {Qt::Key_T, Qt::Key_3}) {
            window.press(away, Qt::ControlModifier);
            window.press(Qt::Key_Delete);
            QCOMPARE(storedTexts(file), {u"kept"_s});
        }
        window.main().workspace().showPage(window.main().workspace().notesPage());
        window.press(Qt::Key_Delete);
        QCOMPARE(storedTexts(file), {});
    }

    void aPastedLogFindsItsNotesAgain()
    {
        TestWindow window;
        QApplication::clipboard()->setText(QString::fromUtf8(logText()));
        window.press(Qt::Key_V, Qt::ControlModifier);
        QTimer answer;
        answerWith(answer, window.path(u"pasted.json"_s));
        writeNote(window, u"kept"_s);
        window.restart();
        window.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(shownText(window).contains(u"» kept"_s));
    }
};

const bool isNoteEditingTestRegistered = registerTest<NoteEditingTest>();

} // namespace

} // namespace asmheat::test

#include "note_editing_test.moc"
