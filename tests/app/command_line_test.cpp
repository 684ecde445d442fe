#include "tests/app/program.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace asmheat::test {

namespace {

class CommandLineTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { QVERIFY(QDir::setCurrent(fixturePath({}))); }

    void exitStatusesFollowTheContract_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("text");
        QTest::newRow("--help") << 0 << u"check"_s;
        QTest::newRow("--version") << 0 << u"asmheat 0."_s;
        QTest::newRow("dump --help") << 0 << u"Usage: asmheat dump LOG"_s;
        QTest::newRow("check pair-gc-barrier-a.log") << 0 << u"3 forks"_s;
        QTest::newRow("check missing.log") << 1 << u"missing.log: It cannot be read"_s;
        QTest::newRow("check .") << 1 << u"folder"_s;
        QTest::newRow("dump -") << 1 << u"standard input: It is empty"_s;
        QTest::newRow("pair-gc-barrier-a.log") << 1 << u"no display"_s;
        QTest::newRow("explian pair-gc-barrier-a.log") << 1 << u"“explian” is neither a command nor a file"_s;
        QTest::newRow("check") << 2 << u"Name a log"_s;
        QTest::newRow("dump a b") << 2 << u"too many"_s;
        QTest::newRow("summary pair-gc-barrier-a.log") << 0 << u"Hottest regions"_s;
        QTest::newRow("diff pair-gc-barrier-a.log pair-gc-barrier-b.log")
            << 0 << u"-XX:+UseG1GC → -XX:+UseParallelGC"_s;
        QTest::newRow("diff pair-gc-barrier-a.log") << 2 << u"Name the other side"_s;
        QTest::newRow("diff pair-gc-barrier-a.log --vs-fork 9") << 2 << u"which has: 1, 2, 3"_s;
        QTest::newRow("summary pair-gc-barrier-a.log --benchmark absent") << 2 << u"referenceStore"_s;
        QTest::newRow("explain stacks.asmheat --with async-25.jfr.xz") << 1 << u"takes no other file"_s;
        QTest::newRow("export pair-rerun-a.log --range 0:0:zz -o - --format txt") << 2 << u"does not name two"_s;
        QTest::newRow("explain flight-25.jfr.xz --thread main") << 0 << u"limited to the thread “main”"_s;
        QTest::newRow("explain flight-25.jfr.xz --thread a") << 0 << u"limited to the threads that match “a”"_s;
        QTest::newRow("export flight-17.jfr.xz pair-rerun-a.log -o - --format html") << 0 << u"one scale, of shares"_s;
        QTest::newRow("export flight-17.jfr.xz pair-rerun-a.log -o - --format txt") << 0 << u"change in the share"_s;
        QTest::newRow("export pasted/entry-padding.txt pair-rerun-a.log -o - --format txt")
            << 0 << u"profiler's samples"_s;
        QTest::newRow("--nonsense") << 2 << u"nonsense"_s;
    }

    void theCompilersThreadsRunNoJava()
    {
        const QString text =
            runAsmheat(u"explain ../stored/recording-2-program.asmheat --thread Compiler"_s.split(u' '))
                .out.simplified();
        QVERIFY2(text.contains(u"Its hottest function is"_s) && !text.contains(u"called from Java"_s),
                 qPrintable(text));
    }

    void exitStatusesFollowTheContract()
    {
        QFETCH(const int, status);
        QFETCH(const QString, text);
        const Outcome outcome = runAsmheat(QString::fromLatin1(QTest::currentDataTag()).split(u' '));
        QCOMPARE(outcome.status, status);
        QVERIFY2((status == 0 ? outcome.out : outcome.err).contains(text), qPrintable(outcome.out + outcome.err));
        QCOMPARE(status == 0 ? outcome.err : outcome.out, QString());
    }

    void checkGoesOnAfterABadFile()
    {
        const Outcome outcome = runAsmheat({u"check"_s, u"missing.log"_s, fixturePath(u"pair-gc-barrier-a.log"_s)});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.out.contains(u"totals agree"_s));
    }

    void dumpHasEveryMemberOfTheContract()
    {
        const QByteArray log =
            runText({regionText({u"50|inc    %ecx ; - a.B::&lt;init&gt;@7 (line 12)"_s, u"jl     @0"_s})});
        const QJsonObject expected = QJsonDocument::fromJson(R"({"format": 1, "messages": [], "benchmarks": [{
        "name": "org.example.Bench.run", "params": {}, "mode": "avgt", "threads": 1, "unit": "ns/op",
        "score": 10, "score_text": "10.000", "error": null,
        "title": "Bench.run", "run": 1, "run_heading": null, "warmup_forks": 0,
        "forks": [{"number": 1, "score": 10, "failed": false, "iterations": [9.9, 10.1], "counts": "percent",
          "events": [{"name": "cycles", "samples": 10000}],
          "regions": [{"rank": 1, "line": 18, "method": "org.example.Bench::run", "source": "c2, level 4",
            "title": "Bench.run", "compile_id": 7, "isa": "x86-64", "total": [50],
            "instructions": [
              {"address": "0x7f0000001000", "text": "inc %ecx", "heat": [50], "heat_uncertain": false, "target": null,
               "frames": [{"method": "a.B::<init>", "bci": 7, "line": 12}], "labels": [], "labels_by_shape": []},
              {"address": "0x7f0000001004", "text": "jl 0x00007f0000001000", "heat": [null], "heat_uncertain": false,
               "target": "0x7f0000001000", "frames": [], "labels": [], "labels_by_shape": []}],
            "loops": [{"head": "0x7f0000001000", "instructions": 2, "total": [50]}]}]}]}]})")
                                         .object();
        QCOMPARE(runAsmheat({u"dump"_s, u"-"_s}, log).json(), expected);
    }

    void summaryListsShapesBestFirst()
    {
        const QByteArray one = regionText({u"90|inc %eax"_s, u"jl @0"_s});
        const QByteArray other = regionText({u"90|dec %eax"_s, u"jl @0"_s});
        const QJsonObject json = runAsmheat({u"summary"_s, u"-"_s, u"--json"_s}, runText({one, other, other})).json();
        QCOMPARE(json["benchmarks"_L1][0]["shapes"_L1].toArray(),
                 QJsonDocument::fromJson(
                     R"([{"name": "A", "forks": [1], "score": 10}, {"name": "B", "forks": [2, 3], "score": 25}])")
                     .array());
    }

    void diffHasEveryMemberOfTheContract()
    {
        const QByteArray log = runText(
            {regionText({u"90|inc %eax"_s, u"jl @0"_s}), regionText({u"80|inc %ebx"_s, u"neg %ecx"_s, u"jl @0"_s})});
        const QJsonObject json =
            runAsmheat({u"diff"_s, u"-"_s, u"--fork=1"_s, u"--vs-fork=2"_s, u"--json"_s}, log).json();
        QCOMPARE(json["format"_L1].toInt(), 1);
        QVERIFY(json["headline"_L1].toString().startsWith(u"Fork 2 takes 2.00 times as long as Fork 1"_s));
        QCOMPARE(json["coverage"_L1].toArray(), (QJsonArray{90, 80}));
        QCOMPARE(json["same_shape"_L1], QJsonValue(false));
        QCOMPARE(json["rows"_L1].toArray(), QJsonDocument::fromJson(R"([
            {"left": "0x7f0000001000", "right": "0x7f0000001000", "kind": "registers", "moved": false, "hot": true},
            {"left": null, "right": "0x7f0000001004", "kind": "added", "moved": false, "hot": true},
            {"left": "0x7f0000001004", "right": "0x7f0000001008", "kind": "same", "moved": false, "hot": true}])")
                                                .array());
    }

    void aWholeMethodNameWinsAndSeveralAreListed()
    {
        const QByteArray run = runText({regionText({u"90|inc %eax"_s})});
        const QByteArray log = run + QByteArray(run).replace("Bench.run", "Bench.runFast");
        QCOMPARE(runAsmheat({u"diff"_s, u"-"_s, u"--benchmark=run"_s, u"--vs-benchmark=Fast"_s}, log).status, 0);
        const Outcome outcome = runAsmheat({u"diff"_s, u"-"_s, u"--benchmark=ru"_s, u"--vs-fork=1"_s}, log);
        QCOMPARE(outcome.status, 2);
        QVERIFY(outcome.err.contains(u"Bench.runFast"_s));
    }
};

const bool isCommandLineTestRegistered = registerTest<CommandLineTest>();

} // namespace

} // namespace asmheat::test

#include "command_line_test.moc"
