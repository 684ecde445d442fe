#include "core/read/jfr/weighing.h"
#include "core/read/recording/counts.h"
#include "core/read/recording/manifest.h"
#include "core/record/console_cleaner.h"
#include "core/record/jmh_arguments.h"
#include "core/record/jmh_commands.h"
#include "core/record/jvm_flags.h"
#include "core/record/log_trimming.h"
#include "core/record/source_snapshot.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"

#include <QTemporaryDir>

namespace asmheat::test {

namespace {

class RecorderPartsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void argumentsAreReadAsJmhReadsThem_data()
    {
        QTest::addColumn<QString>("meaning");
        const auto add = [](const char* words, const char* meaning) {
            QTest::newRow(words) << QString::fromUtf8(meaning);
        };
        add("-vSILENT -oout.txt -f0", "v:SILENT o:out.txt f:0");
        add("-pro gc --f=2 -psize=64", "prof:gc f:2 p:size=64");
        add("-jvmArgsA -o -jvmArgsAppend=-Dx=1 Bench", "jvmArgsAppend:-o jvmArgsAppend:-Dx=1 :");
        add("-w 1 -wi 2 -w1s -op 3", "w:1 wi:2 w:1s opi:3");
        add("-l -- -f 0", "l: : : :");
    }

    void argumentsAreReadAsJmhReadsThem()
    {
        const QStringList words = QString::fromUtf8(QTest::currentDataTag()).split(u' ');
        const JmhArguments arguments(words, 0);
        QStringList meanings;
        for (const JmhArguments::Argument& argument : arguments.all)
            meanings << argument.option + u':' + argument.value;
        QTEST(meanings.join(u' '), "meaning");
        QCOMPARE(arguments.words(), words);
    }

    void aProgramNeedsACommand()
    {
        QVERIFY(!CheckedRecipe::of({.folder = QDir::tempPath(), .jar = u"a.jar"_s, .isProgram = true}, neverStop));
    }

    void anOptionReplacesItsOtherSpellings()
    {
        JmhArguments arguments(u"java -jar a.jar -wi=3 -w 1 -- -wi"_s.split(u' '), 3);
        arguments.set(u"wi"_s, u"9"_s);
        QCOMPARE(arguments.words().join(u' '), u"java -jar a.jar -w 1 -wi 9 -- -wi"_s);
    }

    void theConsoleIsTheSameInAnyPieces()
    {
        const QByteArray text = "building\n[\x1b[0minfo] # JMH version: 1.37\r\n[info]\n[info] a\0b\n"_ba;
        for (const qsizetype size : {1, 7, 100}) {
            ConsoleCleaner cleaner;
            QByteArrayList lines;
            for (qsizetype at = 0; at < text.size(); at += size)
                lines << cleaner.linesOf(text.mid(at, size));
            QCOMPARE(lines.join('|'), "building|# JMH version: 1.37||a b");
        }
    }

    void aFloodOfOutputLeavesTheScores()
    {
        ConsoleCleaner cleaner;
        const QByteArray kept =
            cleaner
                .linesOf("# JMH version: 1.37\n# Fork: 1 of 1\nIteration   1: " + "noise\n"_ba.repeated(200'000) +
                         QByteArray(1 << 20, 'x') + "12.5 ns/op\n# Processing profiler results: \nResult\n")
                .join('\n');
        QCOMPARE_LT(kept.size(), 400'000);
        QVERIFY(kept.contains("left out") && kept.endsWith("x12.5 ns/op\n# Processing profiler results: \nResult"));
    }

    void aTrimmedLogKeepsTheSampledCodeAndNoProperty()
    {
        ZipEntries entries = entriesOfZip(storedRecording(2));
        const Samples samples =
            weighed(readJfrEvents(QByteArrayView(entries[u"forks/benchmark-1-fork-1.jfr"_s])).value());
        const QByteArray needed = entries[u"forks/benchmark-1-fork-1.log"_s];
        const QByteArray others = "</vm_version>\n<vm_arguments>\n<properties>\npassword=x\n</properties>\n</"
                                  "vm_arguments>\n<task compile_id='99998'>\nunfinished\n"
                                  "<print_nmethod compile_id='99999'>\nCompiled method (c2) 1 99999 4 a.B::cold (1 "
                                  "bytes)\n total in heap [0x10,0x20] = 16\n</print_nmethod>\n";
        const TrimmedLog trimmed = trimmedLog(QByteArray(needed).replace("</vm_version>\n", others), samples);
        QCOMPARE(trimmed.text, needed);
        QVERIFY(trimmed.methods.contains(Method(u"bench.Sums::plain"_s)));
        QVERIFY(!entries[u"forks/benchmark-1-fork-1.jfr"_s].contains("java.class.path"));
    }

    void aThreadThatWasWokenButDoesNotRunYetStillWaits()
    {
        using enum JfrEvents::Clock;
        JfrEvents events{.threads = {{u"worker"_s}}, .asyncProfilerVersion = u"4"_s, .seconds = 1};
        const Method loop(u"a.jmh_generated.B_run_jmhTest::run_avgt_jmhStub"_s);
        const int works = events.stacks.extended(events.stacks.extended({}, {{loop}}), {{Method(u"a.B::run"_s)}});
        const int waits = events.stacks.extended(works, {{Method::native(u"___pthread_cond_wait"_s, {})}});
        events.samples[{Cpu, 0, works}] = {{0, 500}};
        events.samples[{Wall, 0, works}] = {{0, 50}};
        events.samples[{Wall, 0, waits}] = {{0, 20}};
        events.samples[{Wall, 0, waits, {}, ThreadState::OtherWait}] = {{0, 30}};
        const Samples samples = weighed(std::move(events));
        const auto waiting = [](const auto& each) { return each.state == ThreadState::Running ? 0 : each.weight; };
        QCOMPARE(sumOf(samples.all, waiting), 500);
        QCOMPARE(sumOf(samples.all, &Samples::Sample::weight), 1000);
    }

    void theUsersDirectivesComeFirst()
    {
        const QTemporaryDir folder;
        for (const char* own :
             {"// mine\n[{match: \"a.*\", c2: {Exclude: true}},]\n", "{match: \"a.*\", c2: {Exclude: true}}"}) {
            QVERIFY(writeFile(folder.filePath(u"own"_s), own));
            QVERIFY(
                CodeLogging::of({.release = 17}, {u"-XX:CompilerDirectivesFile=own"_s}, folder.path(), folder.path()));
            QCOMPARE(contentsOf(folder.filePath(u"directives.json"_s)),
                     "[{match: \"a.*\", c2: {Exclude: true}}\n,{match: \"*.*\", c1: {Log: false}, c2: {PrintAssembly: "
                     "true}}]\n");
        }
    }

    void everyFileOfTheProjectHasAChecksum()
    {
        const QTemporaryDir project;
        const auto write = [&project](const QString& path, const QByteArray& text) {
            QDir().mkpath(QFileInfo(project.filePath(path)).path());
            QFile file(project.filePath(path));
            QVERIFY(file.open(QIODevice::WriteOnly));
            file.write(text);
        };
        const auto storedChecksums = [&project](bool keepsSources) {
            const QTemporaryDir scratch;
            const SourceSnapshot snapshot({.folder = project.path(), .keepsSources = keepsSources}, scratch.path());
            return manifestFromJson(manifestToJson({.checksums = snapshot.checksums()})).value().checksums;
        };
        write(u"pom.xml"_s, "<project/>");
        write(u"shop/pom.xml"_s, "<project/>");
        write(u"shop/src/Layout.java"_s, "class Layout {}");
        const QMap<QString, QString> before = storedChecksums(true);
        QCOMPARE(before.keys(), QStringList({u"Layout.java"_s, u"pom.xml"_s}));

        write(u"pom.xml"_s, "<project></project>");
        QCOMPARE(storedChecksums(true).value(u"Layout.java"_s), before[u"Layout.java"_s]);
        QCOMPARE_NE(storedChecksums(true).value(u"pom.xml"_s), before[u"pom.xml"_s]);
        QVERIFY(storedChecksums(false).isEmpty());
    }

    void countsAreReadAgain()
    {
        const auto counters = countersInText(QByteArrayView(
            countersAsText({{u"cycles"_s, {{0x10, 3}, {0xffff'ffff'8000'0000, 1}}}, {u"page-faults"_s}})));
        QCOMPARE(counters.size(), 2);
        QCOMPARE(counters.front().samplesAt, (std::map<Address, std::int64_t>{{0x10, 3}, {0xffff'ffff'8000'0000, 1}}));
        QCOMPARE(counters.back().event, u"page-faults"_s);
    }
};

const bool isRecorderPartsTestRegistered = registerTest<RecorderPartsTest>();

} // namespace

} // namespace asmheat::test

#include "recorder_parts_test.moc"
