#include "tests/app/program.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/compare/comparison_page.h"

#include <QApplication>
#include <QClipboard>
#include <QJsonArray>

namespace asmheat::test {

namespace {

class ChoosingRunsTest : public QObject
{
    Q_OBJECT

    static QString twoRuns() { return fixturePath(u"pasted/same-benchmark-twice.log"_s); }
    static QString twoSnippets() { return fixturePath(u"pasted/two-snippets.md"_s); }

private Q_SLOTS:
    void commandsChooseARun()
    {
        const QJsonArray chosen =
            runAsmheat({u"summary"_s, twoRuns(), u"--run=2"_s, u"--json"_s}).json().value("benchmarks"_L1).toArray();
        QCOMPARE(chosen.size(), 1);
        QCOMPARE(chosen.first()["score"_L1].toDouble(), 12.0);
        QCOMPARE(chosen.first()["run"_L1].toInt(), 2);

        const QString exported =
            runAsmheat({u"export"_s, twoSnippets(), u"--run=2"_s, u"--format=txt"_s, u"-o-"_s}).out;
        QVERIFY(exported.contains(u"vpaddd"_s) && exported.contains(u"After the change"_s));
        QCOMPARE(runAsmheat({u"summary"_s, twoRuns(), u"--run=3"_s}).status, 2);
        QVERIFY(
            runAsmheat({u"export"_s, twoRuns(), u"--graph"_s, u"--format=txt"_s, u"-o-"_s}).err.contains(u"--run"_s));
    }

    void theOtherRunIsTheLeftSide()
    {
        QVERIFY(runAsmheat({u"diff"_s, twoRuns(), u"--vs-run=2"_s})
                    .out.startsWith(u"It is unclear whether Run 2 is faster or slower than Run 1"_s));
        QVERIFY(runAsmheat({u"diff"_s, twoRuns(), u"--run=2"_s, u"--vs-run=1"_s})
                    .out.startsWith(u"It is unclear whether Run 1 is"_s));
    }

    void runsOfManyBenchmarksGiveTheirPairs()
    {
        const QByteArray run = contentsOf(fixturePath(u"multi-bench-param-fork.log"_s));
        const QJsonArray pairs =
            runAsmheat({u"diff"_s, u"-"_s, u"--vs-run=2"_s, u"--json"_s}, run + run).json().value("pairs"_L1).toArray();
        QCOMPARE(pairs.size(), countOf(parsed(run)->benchmarks));
        for (const QJsonValueConstRef pair : pairs)
            QCOMPARE(std::pair(pair["left"_L1]["run"_L1].toInt(), pair["right"_L1]["run"_L1].toInt()), std::pair(1, 2));
    }

    void aPastedPostOpensItsComparison()
    {
        const TestWindow window;
        QApplication::clipboard()->setText(QString::fromUtf8(contentsOf(twoSnippets())));
        window.press(Qt::Key_V, Qt::ControlModifier);
        const auto* page = window.main().findChild<ComparisonPage*>();
        QVERIFY(page != nullptr && page->isVisible());
        QCOMPARE(page->left().benchmark, 0);
        QCOMPARE(page->right().benchmark, 1);
        QVERIFY(window.treeRow(u"Before the change"_s).isValid());
        QVERIFY(window.treeRow(u"After the change"_s).isValid());
    }

    void oneRunOpensNoComparison()
    {
        TestWindow window;
        window.open(contentsOf(fixturePath(u"multi-bench-param-fork.log"_s)));
        QVERIFY(window.main().findChild<ComparisonPage*>() == nullptr);
    }
};

const bool isChoosingRunsTestRegistered = registerTest<ChoosingRunsTest>();

} // namespace

} // namespace asmheat::test

#include "choosing_runs_test.moc"
