#include "core/compare/pairing.h"
#include "core/notes/anchoring.h"
#include "core/read/jmh/log_parser.h"
#include "core/read/jmh/prose.h"
#include "core/wording/names.h"
#include "core/wording/short_names.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

namespace asmheat::test {

namespace {

class RunsTest : public QObject
{
    Q_OBJECT

    /// Two instructions, the first with this heat.
    static QByteArray snippet(double percent, Address address)
    {
        return QString::asprintf("%7.2f%%    0x%016llx:   inc    %%eax\n            0x%016llx:   ret\n", percent,
                                 qulonglong{address}, qulonglong{address} + 2)
            .toUtf8();
    }

    /// For each benchmark, its run and the number of instructions in each region: `1:4 2:4,2`.
    static QString outlineOf(const Log& log)
    {
        QStringList benchmarks;
        for (const Benchmark& benchmark : log.benchmarks) {
            QStringList sizes;
            for (const Fork& fork : benchmark.forks) {
                for (const Region& region : fork.report.value_or(Report()).regions)
                    sizes << QString::number(
                        std::ranges::distance(region.instructions.begin(), region.instructions.end()));
            }
            benchmarks << QString::number(benchmark.run.number) + u':' + sizes.join(u',');
        }
        return benchmarks.join(u' ');
    }

private Q_SLOTS:
    void partsWhatDoesNotBelongTogether_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("outline");
        const auto row = [](const char* name, const QByteArray& text, const char* outline) {
            QTest::newRow(name) << text << QString::fromLatin1(outline);
        };
        const auto file = [&row](const char* name, const char* outline) {
            row(name, contentsOf(fixturePath(u"pasted/"_s + QLatin1StringView(name))), outline);
        };
        file("two-snippets.md", "1:4 2:4");
        file("two-benchmarks-pasted.txt", "1:8 2:9");
        file("same-benchmark-twice.log", "1:8 2:9");
        file("entry-padding.txt", "1:8");
        file("argument-handler.txt", "1:7,2");
        file("warmup-fork-printassembly.log", "1:7");

        const QByteArray cool = snippet(20, firstAddress);
        const QByteArray hot = snippet(90, firstAddress);
        row("prose", cool + "\nand with the flag\n\n" + snippet(20, firstAddress + 400), "1:2 2:2");
        row("fences", "```\n" + cool + "```\n```asm\n" + snippet(20, firstAddress + 4) + "```\n", "1:2 2:2");
        row("heat past 100%", hot + snippet(90, firstAddress + 400), "1:2 2:2");
        row("the same addresses again", hot + '\n' + hot, "1:2 2:2");
        row("another JVM", cool + snippet(20, firstAddress + (Address{1} << 36)), "1:2 2:2");
        row("another method", cool + snippet(20, firstAddress + (Address{1} << 24)), "1:2,2");
        row("an elision", cool + "...\n" + snippet(20, firstAddress + 400), "1:4");
        row("a remark", cool + "Here it is slow:\n" + snippet(20, firstAddress + 4), "1:4");

        const QByteArray region = regionText({u"60|inc %eax"_s, u"ret"_s});
        const QByteArray unclosed = region.left(region.indexOf("\n..........") + 1);
        row("two first regions", region + region, "1:2 2:2");
        row("a second region", region + "Then:\n" + regionText({u"30|ret"_s}, 2, 9), "1:2,1");
        row("another run's second region", region + "Then:\n" + regionText({u"45|ret"_s}, 2, 9), "1:2 2:1");
        row("lines below a region", region + "After:\n" + cool, "1:2 2:2");
        row("lines below an unclosed region", unclosed + "After:\n" + cool, "1:2 2:2");
        row("a region below lines", cool + "After:\n" + region, "1:2 2:2");

        const QByteArray run = runText({region, region});
        const QByteArray unfinished = run.left(run.indexOf("# Run complete"));
        row("two forks", run, "1:2,2");
        row("two forks without headers", run.mid(run.indexOf("PrintAssembly")), "1:2,2");
        row("a run after an unfinished one", unfinished + run, "1:2,2 2:2,2");
        row("two benchmarks", unfinished + QByteArray(run).replace("Bench.run", "Bench.walk"), "1:2,2 1:2,2");
        row("two runs", run + QByteArray(run).replace("Bench.run", "Bench.walk"), "1:2,2 2:2,2");
        row("a snippet after an unfinished run", unfinished + "After:\n" + region, "1:2,2 2:2");

        const QByteArray iterations = run.left(run.indexOf("Result"));
        row("a region below a run's top", iterations + "Then on HotSpot:\n" + region, "1: 2:2");
        row("lines below a run's top", iterations + "Then on HotSpot:\n" + cool, "1: 2:2");
        row("a region below an elision", run.left(run.indexOf("# Fork: 2")) + "...\n" + region, "1:2");

        const QByteArray method = contentsOf(fixturePath(u"pasted/entry-padding.txt"_s));
        row("a program's output", method + "Hello there\n" + method, "1:8,8");
        row("one method under two labels", "Before:\n" + method + "After:\n" + method, "1:8 2:8");
    }

    void partsWhatDoesNotBelongTogether()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, outline);
        QCOMPARE(outlineOf(*parsed(text)), outline);
        QCOMPARE(outlineOf(*parsed(QByteArray(text).replace('\n', "\r\n"))), outline);
        Log inParts{.text = text};
        parseLogText(inParts, ignoreProgress, 1);
        QCOMPARE(outlineOf(inParts), outline);
    }

    void findsTheHeadingAbove_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("heading");
        QTest::newRow("label") << "# Slow loop\n\n**Before:**\n\n```asm\n"_ba << u"Before"_s;
        QTest::newRow("heading") << "## JDK 21\n\nIt is slower here.\n"_ba << u"JDK 21"_s;
        QTest::newRow("a stack trace") << "    at a.B.run(B.java:9)\n"_ba << QString();
        QTest::newRow("HTML") << "<h5>Runs</h5>\n```asm\n"_ba << u"Runs"_s;
        QTest::newRow("only a fence") << "```asm\n"_ba << QString();
        QTest::newRow("last sentence") << "I tried it. With\nsize=10 it is:\n"_ba << u"With size=10 it is"_s;
        QTest::newRow("above a command") << "With G1:\n$ java -jar b.jar\n"_ba << u"With G1"_s;
        QTest::newRow("not English") << "Änderung:\n"_ba << u"Änderung"_s;
        QTest::newRow("a score") << "B.run avgt 3 10.000 ± 0.500 ns/op\n"_ba << QString();
        QTest::newRow("JMH's words") << "Benchmark result is saved to a.json\n"_ba << QString();
    }

    void findsTheHeadingAbove()
    {
        QFETCH(const QByteArray, text);
        QTEST(headingAtEndOf(QByteArrayView(text)), "heading");
    }

    void snippetsAreNamed()
    {
        const LogPtr post = fixture(u"pasted/two-snippets.md"_s);
        QCOMPARE(benchmarkTitle(post->benchmarks[0]), u"Snippet 1: Before the change"_s);
        QCOMPARE(shortNamesOf(*post)[1].title, u"2 · After the change, in another run"_s);
        QCOMPARE(valueOf(forkOf(post, 0, 0).report().regions.front().heatOfLines()), 95.0);
        QCOMPARE(valueOf(forkOf(post, 0, 1).report().regions.front().heatOfLines()), 92.0);

        const LogPtr pasted = fixture(u"pasted/two-benchmarks-pasted.txt"_s);
        QCOMPARE(pasted->benchmarks[0].resultName, u"org.acme.Grid.rows"_s);
        QCOMPARE(benchmarkTitle(pasted->benchmarks[1]), u"Grid.columns"_s);
    }

    void aSnippetTakesNothingFromOtherRuns()
    {
        const LogPtr log = fixture(u"pasted/snippet-after-other-run.txt"_s);
        QCOMPARE(log->benchmarks.size(), 1U);
        QCOMPARE(log->benchmarks.front().setup.vmVersion, QString());
        QVERIFY(!log->benchmarks.front().score);
    }

    void aWarmupForkIsNoFork()
    {
        const LogPtr log = fixture(u"pasted/warmup-fork-printassembly.log"_s);
        QCOMPARE(log->benchmarks.front().forks.size(), 1U);
        QCOMPARE(log->benchmarks.front().warmupForks, 1);
    }

    void onlyTwoOfAKindAreBeforeAndAfter()
    {
        const QByteArray run = runText({regionText({u"60|inc %eax"_s})});
        QVERIFY(holdsBeforeAndAfter(*parsed(run + run)));
        QVERIFY(!holdsBeforeAndAfter(*parsed(run + run + run)));
        QVERIFY(!holdsBeforeAndAfter(*parsed(run + QByteArray(run).replace("Bench.run", "Bench.walk"))));
    }

    void eachNoteFitsItsOwnRun()
    {
        for (const QString& name : {u"same-benchmark-twice.log"_s, u"two-snippets.md"_s}) {
            const LogPtr log = fixture(u"pasted/"_s + name);
            Notes notes;
            for (const ForkRef& fork : forksOf(log))
                notes.push_back({.anchor = anchorAt(fork, *codeOf(fork).front(), {1, 2})});
            const auto places = placesOf(notes, log);
            QCOMPARE(places[0].value_or(Place()).benchmark, 0);
            QCOMPARE(places[1].value_or(Place()).benchmark, 1);
            QVERIFY(!isSameBenchmark(log->benchmarks[0], log->benchmarks[1]));
        }
    }

    void aNoteThatCountsASnippetAsAForkFits()
    {
        const LogPtr log = fixture(u"pasted/two-benchmarks-pasted.txt"_s);
        const ForkRef second = forkOf(log, 0, 1);
        Note note{.anchor = anchorAt(second, *codeOf(second).front(), {1, 2})};
        note.anchor.fork = 2;
        QCOMPARE(placesOf({note}, log).front().value_or(Place()).benchmark, 1);
    }
};

const bool isRunsTestRegistered = registerTest<RunsTest>();

} // namespace

} // namespace asmheat::test

#include "runs_test.moc"
