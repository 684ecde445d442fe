#include "core/profile/heat_scale.h"
#include "core/read/jmh/log_parser.h"
#include "core/read/jmh/run_lines.h"
#include "core/read/load.h"
#include "core/wording/messages.h"
#include "core/wording/names.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

namespace asmheat::test {

namespace {

class RunParserTest : public QObject
{
    Q_OBJECT

    static QByteArray report() { return regionText({u"50|inc %eax"_s}); }

    static QList<int> forksWithReports(const Log& log)
    {
        QList<int> numbers;
        for (const Fork& fork : log.benchmarks.front().forks) {
            if (fork.report)
                numbers << fork.number.value_or(0);
        }
        return numbers;
    }

    static QByteArray withoutLastReport(QByteArray text)
    {
        const qsizetype last = text.lastIndexOf("PrintAssembly processed");
        return text.remove(last, text.indexOf("# Run complete") - last);
    }

private Q_SLOTS:
    void aFragmentTakesItsScoreFromTheFinalTable()
    {
        const auto fragmentWith = [](const QByteArray& rows) {
            return "Secondary result \"a.Bench.run:asm\":\n" + regionText({u"50|inc %eax"_s, u"ret"_s}) +
                   "# Run complete. Total time: 00:00:09\n\nBenchmark (kind) (size) Mode Cnt Score Error Units\n" +
                   rows;
        };
        const QByteArray rows = "Bench.rerun N/A 8 thrpt 4 1.500 ± 0.100 ops/ms\nBench.rerun:asm N/A 8 thrpt NaN ---\n"
                                "Bench.run N/A 64 thrpt 4 20.500 ± 0.250 ops/ms\nBench.run:asm N/A 64 thrpt NaN ---\n";
        for (const QByteArray& text : {fragmentWith(rows), fragmentWith(rows).simplified()}) {
            const LogPtr log = parsed(text);
            const Benchmark& benchmark = log->benchmarks.front();
            QCOMPARE(scoreText(benchmark), u"20.500 ± 0.250 ops/ms"_s);
            QCOMPARE(parametersText(benchmark), u"size=64"_s);
            QCOMPARE(benchmark.setup.mode, Mode::Throughput);
            QCOMPARE(benchmark.forks.front().score, 20.5);
        }
        QCOMPARE(scoreText(parsed(fragmentWith("Bench.run a 1 ss 7,250 ms/op\n"))->benchmarks.front()),
                 u"7.250 ms/op"_s);
        QVERIFY(!parsed(fragmentWith(rows + "Bench.run N/A 128 thrpt 4 9.0 ? 0.1 ops/ms\n"))->benchmarks.front().score);
    }

    void readsScoreLines_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<double>("value");
        QTest::addColumn<double>("error");
        QTest::newRow("plain") << u"Iteration   1: 64.488 ns/op"_s << 64.488 << -1.0;
        QTest::newRow("error") << u"  66.501 ±(99.9%) 0.669 ns/op [Average]"_s << 66.501 << 0.669;
        QTest::newRow("comma") << u"  1374,768 ?(99.9%) 497,076 ops/min"_s << 1374.768 << 497.076;
        QTest::newRow("mean") << u"  mean =      0.705 ±(99.9%) 0.029 s/op"_s << 0.705 << 0.029;
        QTest::newRow("output") << u"Iteration   1: done.12.500 us/op"_s << 12.5 << -1.0;
        QTest::newRow("tiny") << u"Iteration   1: ≈ 10⁻⁴ s/op"_s << -1.0 << -1.0;
        QTest::newRow("tiny in ASCII") << u"Iteration   1: ? 10?? s/op"_s << -1.0 << -1.0;
        QTest::newRow("tiny error") << u"  0.002 ±(99.9%) ≈ 10⁻⁴ s/op"_s << 0.002 << -1.0;
    }

    void readsScoreLines()
    {
        QFETCH(const QString, line);
        const std::string text = line.toStdString();
        const auto parsedLine = parseScoreLine(text);
        QVERIFY(parsedLine);
        QTEST(parsedLine.value_or(ScoreLine()).score.value.value_or(-1), "value");
        QTEST(parsedLine.value_or(ScoreLine()).score.error.value_or(-1), "error");
    }

    void outputMaySplitAScoreLine()
    {
        const LogPtr log = parsed(runText({report()}).replace("Iteration   1: ", "Iteration   1: seed 42\n7 left\n"));
        QCOMPARE(forkOf(log).fork().iterations[0].value, 9.9);
    }

    void aSlowIterationInSampleModeIsNoStrayDigit()
    {
        const auto secondOf = [](const QByteArray& first, const QByteArray& third) {
            const LogPtr log = parsed("# JMH version: 1.37\n# Measurement: 3 iterations, 1 s each\n"
                                      "# Benchmark mode: Sampling time\n# Benchmark: a.B.run\n# Fork: 1 of 1\n"
                                      "Iteration   1: " +
                                      first + " ns/op\nIteration   2: 1172.000 ns/op\nIteration   3: " + third +
                                      " ns/op\nResult \"a.B.run\":\n  N = 900\n  mean = 170.000 ns/op\n");
            return forkOf(log).fork().iterations.at(1).value;
        };
        QCOMPARE(secondOf("44.000", "294.000"), 1172);
        QCOMPARE(secondOf("1168.000", "1170.000"), 172);
    }

    void reportsGoToTheirForksInOrder()
    {
        const LogPtr log = parsed(runText({regionText({u"11|nop"_s}), regionText({u"22|nop"_s})}));
        QCOMPARE(forkOf(log, 1).fork().score, 20.0);
        QCOMPARE(forkOf(log, 1).report().regions[0].total, Heat{22.0});
        QVERIFY(messagesOf(*log).empty());
    }

    void warmupForksHaveNoReport()
    {
        const LogPtr log = parsed(
            runText({report()}).replace("# Fork: 1", "# Warmup Fork: 1 of 1\nIteration   1: 99.000 ns/op\n# Fork: 1"));
        QCOMPARE(forksWithReports(*log), QList{1});
        QCOMPARE(countOf(forkOf(log).fork().iterations), 2);
    }

    void aFailedForkMayLackItsReport()
    {
        const QByteArray text = runText({report(), report(), report()}).replace("20.100 ns/op", "<failure>");
        QCOMPARE(forksWithReports(*parsed(text)), (QList{1, 2, 3}));
        QCOMPARE(forksWithReports(*parsed(withoutLastReport(text))), (QList{1, 3}));
    }

    void reportsThatTheCountsDoNotSettleGetNoScore()
    {
        const LogPtr log = parsed(withoutLastReport(runText({report(), report(), report()})));
        QCOMPARE(forksWithReports(*log), (QList{0, 0}));
        QVERIFY(!log->benchmarks[0].forks.back().score);
        QVERIFY(hasMessage(*log, u"2 reports for 3 forks"_s));
    }

    void aTruncatedLogKeepsWhatItHasAndSaysWhereItEnds()
    {
        const QByteArray text = runText({report(), regionText({u"5|inc %eax"_s, u"dec %eax"_s}), report()});
        const QByteArray cut = text.first(text.indexOf("dec %eax"));
        const LogPtr log = parsed(cut);
        QCOMPARE(forksWithReports(*log), (QList{1, 2}));
        QCOMPARE(countOf(forkOf(log, 1).report().regions[0].instructions), 1);
        QCOMPARE(messagesOf(*log).back().line, cut.count('\n') + 1);
        QVERIFY(messagesOf(*log).back().text.contains(u"ends here"_s));
    }

    void refusesWhatIsNoLog_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << QByteArray() << u"empty"_s;
        QTest::newRow("blank") << QByteArray(" \n\n") << u"empty"_s;
        QTest::newRow("binary") << QByteArray("\177ELF\0\0", 6) << u"binary"_s;
        QTest::newRow("prose") << QByteArray("Result: we won.\n# Notes\nIteration 1: plan\n") << u"no JMH run"_s;
        QTest::newRow("no counters") << QByteArray(
                                            "Profilers failed to initialize, exiting.\nUnsupported event: cycles\n")
                                     << u"cpu-clock"_s;
    }

    void refusesWhatIsNoLog()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, cause);
        const auto log = parseLog(u"some.file"_s, bytes);
        QVERIFY(!log);
        QVERIFY(log.error().text().startsWith(u"some.file: "_s));
        QVERIFY2(log.error().text().contains(cause), qPrintable(log.error().text()));
    }

    void cancellingEndsTheLoad()
    {
        int calls = 0;
        const auto log =
            parseLog(u"big.log"_s, runText({report()}).repeated(5000), {}, [&calls](double) { return ++calls < 2; });
        QVERIFY(!log);
        QCOMPARE(calls, 3);
    }

    void theFinalTableSettlesAmbiguousParameters()
    {
        const LogPtr log = fixture(u"names-unicode-html.log"_s);
        QCOMPARE(log->benchmarks[1].parameters, (std::vector<Parameter>{{u"label"_s, u"x = 1, y = (2)"_s}}));
        QVERIFY(forkOf(log).report().regions[0].origin.method.name().endsWith(u"::größe_avgt_jmhStub"_s));
    }

    void readsManyBenchmarksParametersAndForks()
    {
        const LogPtr log = fixture(u"multi-bench-param-fork.log"_s);
        QCOMPARE(countOf(log->benchmarks), 4);
        QCOMPARE(log->benchmarks[1].parameters, (std::vector<Parameter>{{u"size"_s, u"4096"_s}}));
        QCOMPARE(countOf(forksOf(log)), 12);
        QVERIFY(std::ranges::all_of(forksOf(log),
                                    [](const ForkRef& fork) { return fork.fork().score && fork.fork().report; }));
    }

    void timePerOperationDependsOnTheMode()
    {
        const LogPtr log = fixture(u"mode-all.log"_s);
        const auto time = [&log](int benchmark) {
            return HeatScale(forkOf(log, 0, benchmark)).nanosecondsPerOperation().value_or(0);
        };
        QCOMPARE(time(0), 1 / 0.286);
        QCOMPARE(time(1), 3.074);
        QCOMPARE(time(2), 168.696);
        QCOMPARE(time(3), 0.0);
        QVERIFY(!HeatScale(forkOf(fixture(u"group.log"_s))).nanosecondsPerOperation());
    }

    void readingInPartsChangesNothing()
    {
        QByteArray runs;
        for (const QString& name : {u"multi-bench-param-fork"_s, u"names-unicode-html"_s, u"interrupted"_s,
                                    u"fork-fails"_s, u"interrupted-second-benchmark"_s})
            runs += contentsOf(fixturePath(u"%1.log"_s.arg(name))) + '\n';
        const QByteArray saved = fixture(u"binutils-jdk17-saved.hotspot.log.xz"_s)->text;
        for (const QByteArray& text : {runs, saved.first(1000) + saved.sliced(saved.size() / 2)}) {
            const auto whole = std::make_shared<Log>(QString(), text);
            const auto inParts = std::make_shared<Log>(QString(), text);
            parseLogText(*whole, ignoreProgress, text.size());
            parseLogText(*inParts, ignoreProgress, 1);
            QVERIFY(dumpOf(whole) == dumpOf(inParts));
        }
    }
};

const bool isRunParserTestRegistered = registerTest<RunParserTest>();

} // namespace

} // namespace asmheat::test

#include "run_parser_test.moc"
