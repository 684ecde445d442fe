#include "core/notes/note_file.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/compare/comparison_page.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/notes/note_editor.h"

#include <QRandomGenerator>

namespace asmheat::test {

namespace {

class ReloadingTest : public QObject
{
    Q_OBJECT

    static QByteArray runOf(const QString& hottest)
    {
        const QByteArray report = regionText({u"5|inc %eax"_s, u"50|"_s + hottest, u"9|jne @0"_s});
        return runText({report, report, report});
    }

    static QByteArray upTo(const QByteArray& run, const char* mark) { return run.first(run.indexOf(mark)); }

    static void rewrite(const TestWindow& window, const QString& name, const QByteArray& text)
    {
        window.write(name, text);
        window.press(Qt::Key_F5);
    }

    static bool isEveryNoteSavedOrShown(const TestWindow& window)
    {
        return std::ranges::all_of(window.main().notebook().all(), [&window](const auto& entry) {
            const QString path = window.main().session().pathOf(entry.first);
            return !path.isEmpty() &&
                   (readNotes(notesPathFor(path)).value_or(Notes()) == entry.second ||
                    window.visibleText().contains(u"on %1 are not saved yet"_s.arg(QFileInfo(path).fileName())));
        });
    }

    static bool hasNote(const TestWindow& window, const QString& text)
    {
        return std::ranges::any_of(window.main().notebook().all() | std::views::values | std::views::join,
                                   [&text](const Note& note) { return note.text.contains(text); });
    }

private Q_SLOTS:
    void aComparisonFollowsALogThatIsRecordedAgain()
    {
        const TestWindow window;
        QVERIFY(window.dropFiles(
            {window.write(u"a.log"_s, runOf(u"inc %ebx"_s)), window.write(u"b.log"_s, runOf(u"dec %ebx"_s))}));
        const ComparisonView& view = window.child<ComparisonView>();
        const QByteArray again = runOf(u"neg %ebx"_s);
        rewrite(window, u"a.log"_s, upTo(again, "# Fork: 1"));
        QCOMPARE(view.rowCount(), 0);
        QVERIFY(window.visibleText().contains(u"a.log does not have the fork"_s));
        rewrite(window, u"a.log"_s, again);
        QVERIFY(view.selectionText().contains(u"neg"_s));
        window.press(Qt::Key_M, Qt::ControlModifier);
        window.press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(window.listing().isVisible());
        QCOMPARE(window.main().selection().place().log, window.main().session().logs().front());
    }

    void aComparisonKeepsItsForks()
    {
        TestWindow window;
        const QByteArray run = runOf(u"inc %ebx"_s);
        window.open(run);
        const LogPtr log = window.main().session().logs().front();
        window.main().selection().follow({{log, 0, 1}, Place{log, 0, 2}});
        for (const char* mark : {"# Fork: 1", "# Fork: 2", "# Fork: 3"}) {
            rewrite(window, u"test.log"_s, upTo(run, mark));
            QVERIFY(!window.child<ComparisonView>().sheet());
        }
        rewrite(window, u"test.log"_s, run);
        const Comparison& comparison = window.child<ComparisonView>().sheet()->comparison();
        QCOMPARE(std::pair(comparison.left.fork.forkIndex, comparison.right.fork.forkIndex), std::pair(1, 2));
    }

    void aLinkIntoAReplacedLogLeadsIntoItsSuccessor()
    {
        TestWindow window;
        window.open(runOf(u"inc %ebx"_s));
        const Place stale{window.main().session().logs().front(), 0, 2};
        window.press(Qt::Key_F5);
        window.press(Qt::Key_F5);
        window.main().selection().goTo(stale);
        QCOMPARE(window.main().selection().place(), (Place{window.main().session().logs().front(), 0, 2}));
    }

    void randomUseLosesNothing_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 6; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void randomUseLosesNothing()
    {
        QFETCH(const int, seed);
        QRandomGenerator random(seed);
        const auto oneOf = [&random](const auto& choices) { return choices.at(random.bounded(countOf(choices))); };
        const std::vector<QKeyCombination> keys{Qt::Key_Down,
                                                Qt::Key_Up,
                                                Qt::SHIFT | Qt::Key_Down,
                                                Qt::Key_Return,
                                                Qt::CTRL | Qt::Key_Return,
                                                Qt::Key_H,
                                                Qt::Key_F5,
                                                Qt::Key_F6,
                                                Qt::Key_F7,
                                                Qt::Key_F8,
                                                Qt::Key_Delete,
                                                Qt::CTRL | Qt::Key_Z,
                                                Qt::CTRL | Qt::Key_W,
                                                Qt::CTRL | Qt::Key_T,
                                                Qt::CTRL | Qt::Key_1,
                                                Qt::CTRL | Qt::Key_2,
                                                Qt::CTRL | Qt::Key_3,
                                                Qt::CTRL | Qt::Key_L,
                                                Qt::CTRL | Qt::Key_Tab,
                                                Qt::CTRL | Qt::Key_M,
                                                Qt::CTRL | Qt::SHIFT | Qt::Key_X,
                                                Qt::ALT | Qt::Key_Left,
                                                Qt::ALT | Qt::Key_Right};
        const QStringList names{u"a.log"_s, u"b.log"_s};
        const QByteArray run = runOf(u"inc %ebx"_s);
        const QByteArrayList versions{run,
                                      run,
                                      runOf(u"neg %ebx"_s),
                                      run + QByteArray(run).replace("Bench.run", "Bench.walk"),
                                      "",
                                      upTo(run, "# Fork: 1"),
                                      upTo(run, "# Fork: 3"),
                                      upTo(run, "....[Hottest Region")};

        const TestWindow window;
        const DialogAnswers cancelled(QMessageBox::Cancel);
        Session& session = window.main().session();
        std::vector<std::weak_ptr<const Log>> replaced;
        connect(&session, &Session::replaced, this, [&replaced](const LogPtr& old) { replaced.emplace_back(old); });
        window.write(u"b.log.notes.json"_s, "{"); // No note on that log can be saved.
        QVERIFY(window.dropFiles({window.write(names[0], run), window.write(names[1], run)}));

        for (int step = 0; step < 120; ++step) {
            const int action = random.bounded(10);
            if (action < 6) {
                const QKeyCombination key = oneOf(keys);
                window.press(key.key(), key.keyboardModifiers());
            } else if (action < 8) {
                window.write(oneOf(names), oneOf(versions));
                std::ranges::for_each(session.logs(), std::bind_front(&Session::reload, &session));
            } else if (action == 8 && window.main().workspace().noteTarget()) {
                const QString text = u"note %1."_s.arg(step);
                window.main().workspace().editNote();
                QTest::keyClicks(window.child<NoteEditor>().focusWidget(), text);
                window.press(Qt::Key_F5);
                window.press(Qt::Key_Return);
                QVERIFY2(hasNote(window, text), qPrintable(text));
            } else if (const std::vector<LogPtr> logs = session.logs(); logs.size() == 2) {
                const auto forks = forksOf(logs[0]);
                const auto side = [&] { return Place::of(forks[random.bounded(countOf(forks))]); };
                window.main().selection().follow(
                    forks.empty() || random.bounded(2) == 0 ? Link{{logs[0]}, Place{logs[1]}} : Link{side(), side()});
            } else {
                session.open({window.write(oneOf(names), run)});
            }
            window.settle();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            // A view that showed a replaced log would keep it alive.
            QVERIFY2(std::ranges::all_of(replaced, &std::weak_ptr<const Log>::expired), QByteArray::number(step));
            QVERIFY2(isEveryNoteSavedOrShown(window), QByteArray::number(step));
        }
        QVERIFY(!replaced.empty());
    }
};

const bool isReloadingTestRegistered = registerTest<ReloadingTest>();

} // namespace

} // namespace asmheat::test

#include "reloading_test.moc"
