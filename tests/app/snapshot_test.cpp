#include "tests/app/program.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QDir>
#include <QSaveFile>

namespace asmheat::test {

namespace {

/// Holds what every command prints against `tests/snapshots`, which `./dev snapshots` renews.
class SnapshotTest : public QObject
{
    Q_OBJECT

    static QString transcriptOf(const QStringList& commands)
    {
        QString text;
        for (const QString& command : commands) {
            Outcome outcome = runAsmheat(command.split(u' ', Qt::SkipEmptyParts));
            // A line for each instruction, and no style sheet, keep a change easy to read.
            outcome.out.replace("},{\"address\""_L1, "},\n{\"address\""_L1);
            if (outcome.out.contains("</style>"_L1))
                outcome.out = outcome.out.section("</style>\n"_L1, 1);
            text += u"$ asmheat %1\n%2%3[status %4]\n\n"_s.arg(command.simplified(), outcome.err, outcome.out,
                                                               QString::number(outcome.status));
        }
        return text;
    }

    static void addLog(const char* name, const QString& files, const QString& choice = {})
    {
        const QString log = u"%1.log %2"_s.arg(QLatin1StringView(name), files);
        QStringList commands{u"check "_s + log,          u"dump "_s + log,    u"summary "_s + log,
                             u"summary --json "_s + log, u"explain "_s + log, u"explain --json "_s + log};
        for (const auto* subject : {u"txt", u"md --loop hottest --unit time",
                                    u"html --region 1 --columns heat,block,arrows,address,what,java",
                                    u"txt --region 1 --all-comments --no-fold --unit samples --columns heat,block,java",
                                    u"md --overview", u"txt --graph", u"txt --flame"})
            commands << u"export %1 %2 -o - --format %3"_s.arg(log, choice, QStringView(subject));
        QTest::newRow(name) << commands;
    }

    static void addComparison(const char* name, const QString& sides)
    {
        QTest::newRow(name) << QStringList{u"diff "_s + sides,
                                           u"diff --json "_s + sides,
                                           u"export -o - --format md --registers "_s + sides,
                                           u"export -o - --format md --overview "_s + sides,
                                           u"export -o - --format txt --loop hottest "_s + sides,
                                           u"export -o - --format html "_s + sides};
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(QDir::setCurrent(fixturePath({}))); }

    void everyCommandPrintsItsSnapshot_data()
    {
        QTest::addColumn<QStringList>("commands");
        for (const char* name : {"counts-raw", "events-three", "fcml-intel-jdk11", "fork-fails", "jmh-1.12-jdk8",
                                 "native-nanotime", "nohsdis-jdk17", "pair-gc-barrier-b", "region-too-big"})
            addLog(name, {});
        addLog("interrupted-second-benchmark", {}, u"--benchmark add"_s);
        addLog("nohsdis-jdk25-saved",
               u"--with nohsdis-jdk25-saved.hotspot.log.xz --with nohsdis-jdk25-saved.perf.xz"_s);
        for (const char* name : {"pair-gc-barrier", "pair-inline", "pair-rerun", "pair-superword"})
            addComparison(name, u"%1-a.log %1-b.log"_s.arg(QLatin1StringView(name)));
        addComparison("many-pairs", u"multi-bench-param-fork.log mode-all.log"_s);
        addComparison("little-code", u"region-too-big.log nohsdis-jdk17.log"_s);
        QTest::newRow("suite") << QStringList{u"summary multi-bench-param-fork.log"_s,
                                              u"export multi-bench-param-fork.log --overview -o - --format txt"_s,
                                              u"export multi-bench-param-fork.log -o - --format txt"_s};
        QTest::newRow("recording") << QStringList{
            u"check ../stored/recording-1.asmheat"_s, u"summary ../stored/recording-1.asmheat"_s,
            u"export ../stored/recording-1.asmheat --benchmark weighted --fork 1 -o - --format txt"_s};
        QTest::newRow("stacks") << QStringList{
            u"check stacks.asmheat"_s,
            u"summary stacks.asmheat"_s,
            u"explain --json stacks.asmheat --benchmark pooled"_s,
            u"export stacks.asmheat --benchmark threeCalls --overview -o - --format md"_s,
            u"export stacks.asmheat --benchmark threeCalls -o - --format html"_s,
            u"explain flight-25.jfr.xz"_s,
            u"export flight-25.jfr.xz --flame -o - --format txt"_s,
            u"explain findings.asmheat"_s,
            u"summary --json ../stored/recording-2.asmheat"_s};
        QTest::newRow("help")
            << u"--help,record --help,check -h,dump -h,explain -h,summary -h,diff -h,export -h"_s.split(u',');
    }

    void everyCommandPrintsItsSnapshot()
    {
        QFETCH(const QStringList, commands);
        const QString path = fixturePath(u"../../snapshots/%1.txt"_s.arg(QLatin1StringView(QTest::currentDataTag())));
        const QByteArray transcript = transcriptOf(commands).toUtf8();
        if (qEnvironmentVariableIsSet("ASMHEAT_RENEW_SNAPSHOTS")) {
            QSaveFile file(path);
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(transcript) == transcript.size() && file.commit());
        }
        QCOMPARE(QString::fromUtf8(transcript).split(u'\n'), QString::fromUtf8(contentsOf(path)).split(u'\n'));
    }
};

const bool isSnapshotTestRegistered = registerTest<SnapshotTest>();

} // namespace

} // namespace asmheat::test

#include "snapshot_test.moc"
