#include "core/profile/heat_scale.h"
#include "core/read/jmh/comments.h"
#include "core/read/jmh/origin.h"
#include "core/wording/explanation.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

namespace asmheat::test {

namespace {

class ReportParserTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void readsTheHeadersOfEveryEra_data()
    {
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("method");
        QTest::newRow("2014") << u" [0x7f00:0x7f10] in a.B::c"_s << QString() << u"a.B::c"_s;
        QTest::newRow("2014 native") << u"[0x1:0x2] in f(int) (libjvm.so)"_s << u"libjvm.so"_s << u"f(int)"_s;
        QTest::newRow("2016") << u"c2, level 4, a.B::c, version 982 (264 bytes) "_s << u"c2, level 4"_s << u"a.B::c"_s;
        QTest::newRow("2022") << u"C2, level 4, a.B::&lt;init&gt;, version 5, compile id 558"_s << u"C2, level 4"_s
                              << u"a.B::<init>"_s;
        QTest::newRow("no level") << u"JVMCI, a.B::c, version 2 (1 bytes)"_s << u"JVMCI"_s << u"a.B::c"_s;
        QTest::newRow("interpreter") << u"interpreter, goto  167 goto  "_s << u"interpreter"_s << u"goto 167 goto"_s;
        QTest::newRow("commas") << u"libjvm.so, f(char const*, int)"_s << u"libjvm.so"_s << u"f(char const*, int)"_s;
        QTest::newRow("unknown") << u", <unknown> "_s << QString() << u"<unknown>"_s;
    }

    void readsTheHeadersOfEveryEra()
    {
        QFETCH(const QString, header);
        const Origin origin = parseRegionHeader(header.toStdString());
        QTEST(origin.source, "source");
        QTEST(origin.method.printed(), "method");
    }

    void readsCommentsAndFrames()
    {
        const ListingPtr listing =
            listingOf({u"1|call *%r10;*invokevirtual size {reexecute=0}\n  │ ; - (reexecute) a.B::&lt;init&gt;@-1\n"
                       "  ? ; - a.C::d@79 (line 1029)\n ;   {optimized virtual_call}"_s});
        const Instruction& instruction = listing->compilation().instructions[0];
        const Comments comments = parseComments(instruction);
        QCOMPARE(instruction.text, "call *%r10");
        QCOMPARE(comments.bytecode, "invokevirtual size");
        QCOMPARE(comments.frames,
                 (std::vector<PrintedFrame>{{"a.B::&lt;init&gt;", -1, std::nullopt}, {"a.C::d", 79, 1029}}));
        QCOMPARE(comments.relocation("optimized"), "virtual_call");
    }

    void aFrameMayShareItsLineWithTheBytecode()
    {
        const ListingPtr listing = listingOf({u"1|nop ;*new  ; - a.B::c@0 (line 4)"_s});
        const Comments comments = parseComments(listing->compilation().instructions[0]);
        QCOMPARE(comments.bytecode, "new");
        QCOMPARE(comments.frames, (std::vector<PrintedFrame>{{"a.B::c", 0, 4}}));
    }

    void aReportWithItsTopCutOffIsStillOne()
    {
        const QByteArray first = regionText({u"5|nop"_s, u"7|nop"_s});
        const LogPtr log = parsed(first.sliced(first.indexOf("   7.00%")) + regionText({u"3|nop"_s}, 2, 50));
        QCOMPARE(countOf(forksOf(log)), 1);
        QCOMPARE(forkOf(log).report().regions[0].total, Heat{12.0});
    }

    void aValuesColumnIsItsPosition()
    {
        const LogPtr log = parsed("....[Hottest Region 1]......\nc2, a.B::c\n\n"
                                  "  1.00%                      0x1000: nop\n"
                                  "           2.00%             0x1001: nop\n"
                                  "                    0.00%    0x1002: nop\n"
                                  "..........\n  1.00%    2.00%    0.00%  <total for region 1>\n");
        const HeatTable heat = forkOf(log).report().regions[0].heat;
        QCOMPARE(heat.row(0), (Heat{1.0, std::nullopt, std::nullopt}));
        QCOMPARE(heat.row(1), (Heat{std::nullopt, 2.0, std::nullopt}));
        QCOMPARE(heat.row(2), (Heat{std::nullopt, std::nullopt, 0.0}));
        QVERIFY(log->benchmarks[0].name.isEmpty());
    }

    void aLoneValueIsCertainOnlyIfTheTotalsForceIt()
    {
        const LogPtr log = parsed("....[Hottest Region 1]...... c2, a.B::c 1.00% 1.00% 0x1000: nop 7.00% 0x1001: nop "
                                  "3.00% 0x1002: nop 3.00% 0x1003: nop .......... 4.00% 11.00% <total for region 1>");
        const ForkRef fork = forkOf(log);
        const Region& region = fork.report().regions.at(0);
        QCOMPARE(region.heat.row(1), (Heat{std::nullopt, 7.0}));
        QCOMPARE(region.heat.sum({0, 4}), (Heat{4.0, 11.0}));
        QVERIFY(!region.instructions[1].heatUncertain);
        QVERIFY(region.instructions[2].heatUncertain && region.instructions[3].heatUncertain);
    }

    void aShortfallIsReportedAndNotRescaled()
    {
        const LogPtr log = parsed(runText({regionText({u"10|nop"_s})}).replace("10.00%  <total", "90.00%  <total"));
        QCOMPARE(forkOf(log).report().regions[0].heat.at(0, 0), 10.0);
        QVERIFY(hasMessage(*log, u"total of 90.00%, but its lines add up to 10.00%"_s));
    }

    void rawAndNormalisedCountsGiveShares()
    {
        const ForkRef raw = forkOf(fixture(u"counts-raw.log"_s));
        QCOMPARE(raw.report().counts, Counts::Raw);
        QCOMPARE(HeatScale(raw).percent(static_cast<double>(raw.report().events[0].samples.value_or(0))), 100.0);
        const ForkRef normalised = forkOf(fixture(u"counts-norm.log"_s));
        QCOMPARE(normalised.report().counts, Counts::Normalised);
        QCOMPARE(qRound(HeatScale(normalised).percent(valueOf(normalised.report().hottestRegions.total)).value_or(0)),
                 100);
    }

    void readsTheThreeTables()
    {
        const ForkRef fork = forkOf(fixture(u"events-three.log"_s));
        const Report& report = fork.report();
        QCOMPARE(countOf(report.hottestRegions.labels), 20);
        QCOMPARE(report.hottestRegions.omittedRows, 246);
        QCOMPARE(report.hottestRegions.total, (Heat{99.95, 100.0, 100.0}));
        QCOMPARE(parseTableLabel(report.hottestMethods.labels[2]),
                 (Origin{u"[kernel.kallsyms]"_s, Method(u"do_user_addr_fault"_s)}));
        QCOMPARE(report.sources.labels[1], "c2, level 4");
        QCOMPARE(report.sources.heat.row(6), (Heat{0.16, 0.21, std::nullopt}));
    }

    void plainPrintAssemblyGivesMethodsWithoutHeat()
    {
        for (const QString& kind : {u"binutils"_s, u"nohsdis"_s}) {
            const ForkRef fork = forkOf(fixture(u"print-assembly-%1-jdk17.log"_s.arg(kind)));
            QCOMPARE(countOf(listingsOf(fork)), 4);
            QVERIFY(fork.report().events.empty());
            const Region& first = fork.report().regions[0];
            QCOMPARE(first.origin, (Origin{u"c1, level 3"_s, Method(u"org.example.bench.BranchBench::branchy"_s),
                                           Tier::C1Profiling, std::nullopt, 1}));
            QVERIFY(!first.rank);
        }
    }

    void missingCodeComesWithItsRemedy_data()
    {
        QTest::addColumn<QString>("remedy");
        QTest::newRow("region-too-big") << u"tooBigThreshold="_s;
        QTest::newRow("threshold-high-no-region") << u"hotThreshold"_s;
        QTest::newRow("nohsdis-jdk8") << u"hsdis"_s;
        QTest::newRow("skip-asm") << u"skipAsm"_s;
        QTest::newRow("fork-fails") << u"failed"_s;
    }

    void missingCodeComesWithItsRemedy()
    {
        QFETCH(const QString, remedy);
        QVERIFY(hasMessage(*fixture(u"%1.log"_s.arg(QLatin1StringView(QTest::currentDataTag()))), remedy));
    }
};

const bool isReportParserTestRegistered = registerTest<ReportParserTest>();

} // namespace

} // namespace asmheat::test

#include "report_parser_test.moc"
