#include "core/output/fact_page_text.h"
#include "core/pages/overview.h"
#include "core/profile/heat_scale.h"
#include "core/read/load.h"
#include "core/wording/names.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

namespace asmheat::test {

namespace {

class OddReportsTest : public QObject
{
    Q_OBJECT

    static QString overviewText(const LogPtr& log) { return pageAsText(overviewOf(log, 0, std::nullopt)).simplified(); }

    static QString refusalOf(const QByteArray& text)
    {
        const auto log = parseLog(u"pasted"_s, text);
        return log ? QString() : log.error().text();
    }

    static QByteArray legendOf(const QByteArrayList& events)
    {
        QByteArray text = "Perf output processed (skipped 1.000 seconds):\n";
        for (const QByteArray& event : events)
            text += " Column 1: " + event + " (20000 events)\n";
        return text + "....[Hottest Region 1]....\nc2, level 4, T::m, version 1\n\n";
    }

private Q_SLOTS:
    void cellsAreAsWideAsTheReportMakesThem()
    {
        for (const QByteArray& value : {"87"_ba, "8.700"_ba}) {
            for (int width = 5; width <= 14; ++width) {
                const QByteArray cell = value.rightJustified(width) + "   ";
                const QByteArray blank(cell.size(), ' ');
                const QByteArray cells = cell + blank + cell + blank;
                const LogPtr log = parsed(legendOf({"a", "b", "c", "d"}) + cells + "  0x1000:   ret\n..............\n" +
                                          cells + "<total for region 1>\n");
                const Heat expected{value.toDouble(), std::nullopt, value.toDouble(), std::nullopt};
                QCOMPARE(forkOf(log).report().regions.front().total, expected);
                QCOMPARE(forkOf(log).report().regions.front().heat.row(0), expected);
            }
        }
    }

    void anOldSampleIterationScoresItsMean()
    {
        const LogPtr log = parsed("# Benchmark: p.B.sum\n# Fork: 1 of 1\nIteration   1: n = 1000, mean = 50 ns/op, "
                                  "p{0.00, 1.00} = 40, 9000 ns/op\n");
        QCOMPARE(forkOf(log).fork().score, 50.0);
    }

    void aSingleShotTakesItsScoreFromItsOwnFinalTable()
    {
        const auto runOf = [](const QByteArray& score) {
            QByteArray text;
            for (const QByteArray& size : {"1"_ba, "2"_ba}) {
                text += "# JMH version: 1.37\n# Benchmark mode: Single shot invocation time\n# Benchmark: p.B.slow\n# "
                        "Parameters: (size = " +
                        size + ")\n# Fork: 1 of 1\nIteration   1: 1.000 ns/op\n";
            }
            return QByteArray(text +
                              "# Run complete. Total time: 00:00:10\n\nBenchmark  (size)  Mode  Cnt  Score  Error  "
                              "Units\nB.slow  1  ss  2  " +
                              score + "  ns/op\nB.slow:asm  1  ss  NaN  ---\nB.slow  2  ss  2  7.000  ns/op\n");
        };
        const LogPtr log = parsed(runOf("376637915.500") + runOf("5.000"));
        QList<double> scores;
        for (const Benchmark& benchmark : log->benchmarks)
            scores << benchmark.score.value_or(Score()).value.value_or(0);
        QCOMPARE(scores, QList<double>({376637915.5, 7, 5, 7}));
    }

    void anIterationAmongInstructionsIsReadOrMissed()
    {
        const LogPtr log = parsed("# Measurement: 2 iterations, 1 s each\n# Benchmark: p.B.sum\n# Fork: 1 of "
                                  "1\nIteration   1: \n  0x1000:   nop\n1791.828 ns/op\n  0x1001:   nopIteration   2: "
                                  "\n  0x1002:   mov $19, %r11906.942 ns/op\nResult \"p.B.sum\":\n  1849.385 ns/op\n");
        QCOMPARE(forkOf(log).fork().iterations.size(), 1U);
        QCOMPARE(forkOf(log).fork().iterations.front().value, 1791.828);
        QVERIFY(hasMessage(*log, u"Only 1 of this fork's 2 iterations"_s));
    }

    void hybridEventsPairWithinOneKindOfCore()
    {
        const auto hasRatio = [](const QByteArrayList& events) {
            return HeatScale(forkOf(parsed(legendOf(events)))).hasCyclesAndInstructions();
        };
        QVERIFY(hasRatio({"cpu_core/cycles/", "cpu_core/instructions/"}));
        QVERIFY(!hasRatio({"cpu_atom/cycles/", "cpu_core/instructions/"}));
    }

    void aHeaderWithoutItsBannerNamesTheCode()
    {
        const LogPtr log = parsed("c2, level 4, a.B::run, version 3, compile id 700 \n\n  20.00%    0x1000:   ret\n");
        QCOMPARE(forkOf(log).report().regions.front().origin,
                 Origin(u"c2, level 4"_s, Method(u"a.B::run"_s), Tier::C2, 3, 700));
    }

    void aClippedFirstLineIsReported()
    {
        for (const QByteArray& start : {" .75%    0x0000"_ba, "75%    0x0000"_ba, "%    0x0000"_ba, "00"_ba}) {
            const LogPtr log = parsed(start + "7f2200010100:   lzcnt  %rcx,%r9\n40.00%    0x00007f2200010105:   ret\n");
            QVERIFY2(hasMessage(*log, u"lost its start"_s), start);
            QCOMPARE(valueOf(forkOf(log).report().regions.front().heatOfLines()), 40.0);
        }
    }

    void aStubIsNamedByItsOwnHeader()
    {
        const LogPtr log = parsed(
            "....[Hottest Region 1]....\n, <unknown> \n\n            0x1000:   ret\n          Decoding VtableStub "
            "itbl[0]@0x99 [0x1010, 0x1020] (16 bytes)\n  27.00%    0x1010:   jmp    *%rbx\n..............\n  27.00%  "
            "<total for region 1>\n\n....[Hottest Regions]....\n  27.00%       <unknown> \n");
        const Origin& origin = forkOf(log).report().regions.front().origin;
        QCOMPARE(regionTitle(origin), u"itable stub"_s);
        QCOMPARE(origin.method.printed(), u"<unknown>"_s);
        QVERIFY(!overviewText(log).contains(u"unknown"_s));
    }

    void compilationsOfOneMethodAreToldApart()
    {
        const QString text = overviewText(fixture(u"pasted/three-compilations.log"_s));
        for (const QString& source : {u"compile id 702"_s, u"compile id 690"_s, u"compile id 650"_s})
            QCOMPARE(text.count(source), 3);
    }

    void aWarningLeavesTheSavedFilesAlone()
    {
        const LogPtr log = parsed(
            regionText({u"50|ret"_s}) +
            "WARNING: The count is low.\nPerf output saved to a.perf\nPerf-annotated Hotspot log is saved to a.log\n");
        QCOMPARE(forkOf(log).report().savedPaths, QStringList({u"a.perf"_s, u"a.log"_s}));
    }

    void onlyTheLastForkKeepsItsSavedFiles()
    {
        const QByteArray report = regionText({u"50|ret"_s}) + "Perf output saved to a.perf\n";
        const LogPtr log = parsed(runText({report, report}));
        QVERIFY(forkOf(log, 0).report().lostItsSavedFiles);
        QVERIFY(!forkOf(log, 1).report().lostItsSavedFiles);
    }

    void adviceFitsTheCause()
    {
        const QString noSamples = overviewText(fixture(u"pasted/zero-events.log"_s));
        QVERIFY(noSamples.contains(u"events=cpu-clock"_s) && !noSamples.contains(u"hotThreshold"_s));

        const QByteArray result = "Result \"p.B.sum\":\n  1.000 ns/op\n";
        const QByteArray noHsdis = "Could not load hsdis-amd64.so; library not loadable; PrintAssembly is disabled\n";
        QVERIFY(hasMessage(*parsed("# Fork: N/A, test runs in the host VM\n" + result), u"without a fork"_s));
        QVERIFY(hasMessage(*parsed("# Fork: 1 of 1\n" + noHsdis + result), u"hsdis"_s));
        QVERIFY(
            !hasMessage(*parsed("# Fork: 1 of 1\n# Preparing profilers: LinuxPerfAsmProfiler\n" + result), u"-prof"_s));
        QVERIFY(refusalOf(noHsdis).contains(u"hsdis, is missing"_s));
        QVERIFY(hasMessage(*parsed("41,20%    0x1000: ;*iaload\n; - a.B::run@14 (line 9)\n"), u"no instructions"_s));

        const QByteArray noAddresses = "  12.00%  ↗  mov    0x10(%rsi),%r10\n   1.00%  │  idiv   %r10\n";
        QVERIFY(refusalOf(noAddresses).contains(u"no addresses"_s));
        QVERIFY(hasMessage(*parsed(legendOf({"cycles"}) + noAddresses), u"no addresses"_s));
    }

    void adviceFitsTheProfiler()
    {
        for (const QByteArray& profiler : {"WinPerfAsmProfiler"_ba, "XCTraceAsmProfiler"_ba}) {
            const LogPtr log =
                parsed(contentsOf(fixturePath(u"nohsdis-jdk17.log"_s)).replace("LinuxPerfAsmProfiler", profiler));
            QVERIFY(hasMessage(*log, u"Put the hsdis plug-in"_s) && !hasMessage(*log, u"savePerf"_s));
        }
        const QByteArray noRegion =
            "Perf output processed (skipped 1.000 seconds):\n Column 1: SampledProfile (900 events)\nWARNING: No "
            "hottest code region above the threshold (10.00%) for disassembly.\n";
        QVERIFY(overviewText(parsed(noRegion)).contains(u"-prof xperfasm:hotThreshold"_s));
    }
};

const bool isOddReportsTestRegistered = registerTest<OddReportsTest>();

} // namespace

} // namespace asmheat::test

#include "odd_reports_test.moc"
