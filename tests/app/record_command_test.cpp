#include "core/read/load.h"
#include "tests/app/program.h"
#include "tests/app/stand_in.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"

#include <QDir>
#include <QProcess>

#include <csignal>

namespace asmheat::test {

namespace {

class RecordCommandTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<StandIn> m_standIn;
    QString m_folderBefore = QDir::currentPath();

    static QString jar() { return u"target/benchmarks.jar"_s; }
    static Outcome recordWith(const QStringList& arguments) { return runAsmheat(QStringList{u"record"_s} + arguments); }
    static QStringList recordings() { return QDir(u"asmheat-runs"_s).entryList(QDir::Files | QDir::Hidden); }

    static qsizetype forksWithSavedFiles(const QString& name)
    {
        const auto log = loadLog(QFileInfo::exists(name) ? name : u"asmheat-runs/"_s + name, {.readsEveryFork = true});
        return log ? std::ranges::count_if(forksOf(*log),
                                           [](const ForkRef& fork) { return fork.report().savedLog != nullptr; })
                   : -1;
    }

private Q_SLOTS:
    void init()
    {
        m_standIn = std::make_unique<StandIn>();
        QVERIFY(QDir::setCurrent(m_standIn->project()));
    }

    void cleanup()
    {
        const bool leftNothing = m_standIn->leftNothing();
        QDir::setCurrent(m_folderBefore);
        m_standIn.reset();
        QVERIFY(leftNothing);
    }

    void eachRecordingIsANewFileWithEveryForkAndTheSources()
    {
        for (int round = 0; round < 2; ++round) {
            const Outcome outcome = recordWith({jar(), u"Sums"_s, u"--no-window"_s});
            QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
            QVERIFY(outcome.out.contains(u"Where the time goes"_s));
            QVERIFY(outcome.err.contains(u"Sums.weighted size=1000: 995.583 ns/op"_s));
        }
        QCOMPARE(recordings(), (QStringList{u"Sums-1.asmheat"_s, u"Sums-2.asmheat"_s}));
        ZipEntries made = entriesOfZip(u"asmheat-runs/Sums-1.asmheat"_s);
        ZipEntries stored = entriesOfZip(storedRecording());
        QCOMPARE(made.erase(u"recording.json"_s) + stored.erase(u"recording.json"_s), 2);
        QVERIFY(made == stored);

        QCOMPARE(recordWith({u"--no-sources"_s, u"-o"_s, u"new folder/a b.asmheat"_s, jar()}).status, 0);
        QVERIFY(!entriesOfZip(u"new folder/a b.asmheat"_s).contains(u"sources/bench/Sums.java"_s));
    }

    void theUsersArgumentsAndEnvironmentWin()
    {
        qputenv("QT_PLUGIN_PATH", "of a launcher");
        qputenv("ASMHEAT_USER_QT_PLUGIN_PATH", "=of the user");
        QCOMPARE(recordWith({jar(), u"-prof"_s, u"perfasm:hotThreshold=0.2;events=branches;saveLogTo=x"_s, u"-prof"_s,
                             u"gc"_s})
                     .status,
                 0);
        const QString call = m_standIn->calls().value(0);
        QVERIFY2(
            call.startsWith(
                u"-jar target/benchmarks.jar -prof gc -prof perfasm:hotThreshold=0.2;events=branches;tooBigThreshold=5000;saveLog=true;"_s),
            qPrintable(call));
        QVERIFY(call.endsWith(u"[of the user]"_s));
    }

    void theEventsAreTheBestThatWork()
    {
        QCOMPARE(recordWith({u"--"_s, u"java"_s, u"-jar"_s, jar()}).status, 0);
        qputenv("STAND_IN_PERF", "counters");
        QCOMPARE(recordWith({jar()}).status, 0);
        QVERIFY(m_standIn->calls().value(0).contains(u"events=cpu-clock;"_s));
        QVERIFY(m_standIn->calls().value(1).contains(u"events=cycles,instructions;"_s));
    }

    void addedFlagsJoinThoseOfEachBenchmark()
    {
        const Outcome outcome = recordWith({u"-o"_s, u"a.asmheat"_s, u"--vs-jvm-args"_s, u"-Xint"_s, jar()});
        QVERIFY2(outcome.status == 0 && outcome.out.contains(u"Left"_s), qPrintable(outcome.err));
        const QStringList runs = m_standIn->calls().filter(u"-prof"_s);
        QCOMPARE(runs.size(), 3);
        QVERIFY(!runs[0].contains(u"jvmArgs"_s));
        QVERIFY(runs[1].contains(uR"(-jvmArgsAppend -Xmx256m -Xint -e ^(bench\.Sums\.weighted)$ )"_s));
        QVERIFY(runs[2].contains(uR"(-jvmArgsAppend -Xmx512m -Xint -e ^(bench\.Sums\.plain)$ )"_s));
        QCOMPARE(forksWithSavedFiles(u"a-vs.asmheat"_s), 8);
    }

    void whatCannotWorkIsRefused_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QByteArray>("setting");
        QTest::addColumn<QByteArray>("output");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* cause, const char* arguments,
                            const char* setting = "A=", const char* output = "") {
            QTest::newRow(cause) << QString::fromUtf8(arguments) << QByteArray(setting) << QByteArray(output)
                                 << QString::fromUtf8(cause);
        };
        add("There is no java", "JAR", "PATH=/nowhere");
        add("JAVA_HOME names it", "JAR", "JAVA_HOME=/nowhere");
        add("neither a JDK nor its java", "--vs-java /nowhere JAR");
        add("sudo apt install linux-perf", "-- /bin/true", "PATH=/nowhere");
        add("sudo sysctl kernel.perf_event_paranoid=1", "JAR", "STAND_IN_PERF=locked");
        add("JDK 11 prints no code without the hsdis", "JAR", "STAND_IN_VERSION=11.0.2");
        add("JDK 8 prints no code", "JAR", "STAND_IN_VERSION=1.8.0_292");
        add("It is no jar", "pom.xml");
        add("no META-INF/BenchmarkList", "--vs-jar STORED JAR");
        add("Use -f 1", "JAR -f 0");
        add("-f 0 there is no fork", "-- java -jar JAR -f=0");
        add("JMH's own -o", "JAR -o out.txt");
        add("never replaces", "-o pom.xml JAR");
        add("cannot be written", "-o /proc/a.asmheat JAR");
        add("The build failed", "--build false JAR");
        add("fits no benchmark", "JAR Nothing", "A=", "No matching benchmarks. Miss-spelled regexp?\n");
        add("holds the lock", "JAR", "A=", "ERROR: Another JMH instance might be running. Unable to acquire\n");
        add("@Fork(0)", "JAR", "STAND_IN_HANG_AT=N/A", "# Benchmark: a.B.c\n# Fork: N/A, test runs in the host VM\n");
    }

    void whatCannotWorkIsRefused()
    {
        QFETCH(const QString, arguments);
        QFETCH(const QByteArray, setting);
        QFETCH(const QByteArray, output);
        QFETCH(const QString, cause);
        qputenv(setting.split('=').constFirst().constData(), setting.split('=').constLast());
        m_standIn->replay(output);
        const Outcome outcome = recordWith(
            arguments.split(u' ').replaceInStrings(u"JAR"_s, jar()).replaceInStrings(u"STORED"_s, storedRecording()));
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.err.contains(cause), qPrintable(outcome.err));
        QCOMPARE(m_standIn->calls().size(), output.isEmpty() ? 0 : 1);
        QVERIFY(!QFileInfo::exists(u"asmheat-runs"_s));
    }

    void aForkThatThrowsLeavesTheOtherBenchmarks()
    {
        const QByteArray console = m_standIn->console();
        m_standIn->replay(console.first(console.lastIndexOf("# Fork: 2")) +
                          "# Fork: 2 of 2\nIteration   1: <failure>\n\njava.lang.Error: mine\n\n# Run complete.\n");
        const Outcome outcome = recordWith({jar(), u"Sums"_s});
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.err.contains(u"java.lang.Error: mine\nasmheat: A fork of Sums.weighted size=1000 failed"_s),
                 qPrintable(outcome.err));
        QCOMPARE(forksWithSavedFiles(u"Sums-1.asmheat"_s), 2);
    }

    void anInterruptionKeepsWhatWasComplete_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<int>("signal");
        QTest::addColumn<int>("forks");
        QTest::newRow("building") << QByteArray() << SIGINT << -1;
        QTest::newRow("starting") << QByteArray("# JMH version") << SIGINT << -1;
        QTest::newRow("between forks") << QByteArray("# Processing profiler") << SIGTERM << -1;
        QTest::newRow("second benchmark") << QByteArray("# Benchmark: bench.Sums.weighted") << SIGINT << 2;
        QTest::newRow("final table") << QByteArray("# Run complete") << SIGHUP << 4;
    }

    void anInterruptionKeepsWhatWasComplete()
    {
        QFETCH(const QByteArray, line);
        QFETCH(const int, signal);
        QFETCH(const int, forks);
        const QString earlier = m_standIn->write(u"asmheat-runs/Sums-1.asmheat"_s, "earlier");
        qputenv("STAND_IN_HANG_AT", line);
        QProcess process;
        process.start(QStringLiteral(ASMHEAT_PROGRAM),
                      {u"record"_s, u"--no-window"_s, u"--build"_s,
                       line.isEmpty() ? StandIn::hangingBuild() : u"true"_s, jar(), u"Sums"_s});
        QVERIFY(m_standIn->waitUntilItHangs());
        kill(static_cast<pid_t>(process.processId()), signal);
        QVERIFY(process.waitForFinished());
        QCOMPARE(std::pair(process.exitStatus(), process.exitCode()), std::pair(QProcess::NormalExit, 1));
        QVERIFY(process.readAllStandardError().contains("It was stopped"));
        QCOMPARE(forksWithSavedFiles(u"Sums-2.asmheat"_s), forks);
        QCOMPARE(recordings().size(), forks < 0 ? 1 : 2);
        QCOMPARE(bytesOf(earlier), "earlier");
    }

    void savedFilesThatAFullDiskCutShortAreLeftOut()
    {
        qputenv("STAND_IN_CUT", "3000");
        const Outcome outcome = recordWith({jar(), u"Sums"_s});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.err.contains(u"saved files of 4 forks are missing or cut short"_s));
        QCOMPARE(forksWithSavedFiles(u"Sums-1.asmheat"_s), 0);
    }

    void aRecordingThatCannotBeWrittenIsKeptElsewhere()
    {
        const Outcome outcome = recordWith({u"--build"_s, u"echo mine >a.asmheat"_s, u"-o"_s, u"a.asmheat"_s, jar()});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(bytesOf(u"a.asmheat"_s), "mine\n");
        const QString elsewhere = outcome.err.section(u"is in "_s, 1).section(u" instead"_s, 0, 0);
        QCOMPARE(forksWithSavedFiles(elsewhere), 4);
        QVERIFY(QFile::remove(elsewhere));
    }
};

const bool isRecordCommandTestRegistered = registerTest<RecordCommandTest>();

} // namespace

} // namespace asmheat::test

#include "record_command_test.moc"
