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
    static QStringList recordings()
    {
        QStringList names = QDir(u"asmheat-runs"_s).entryList(QDir::Files | QDir::Hidden);
        names.removeOne(u".gitignore"_s);
        return names;
    }

    static LogPtr recorded(const QString& name)
    {
        return loadLog(QFileInfo::exists(name) ? name : u"asmheat-runs/"_s + name).value_or(nullptr);
    }

    static qsizetype forksWithSavedFiles(const QString& name)
    {
        const LogPtr log = recorded(name);
        return log ? std::ranges::count_if(
                         forksOf(log),
                         [](const ForkRef& fork) { return fork.report().samples && !fork.report().regions.empty(); })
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
            QVERIFY(outcome.out.contains(u"sum = 31 * sum + value;"_s));
            QVERIFY(outcome.err.contains(u"\nSums.weighted size=1000: "_s));
        }
        QCOMPARE(recordings(), (QStringList{u"Sums-1.asmheat"_s, u"Sums-2.asmheat"_s}));
        ZipEntries made = entriesOfZip(u"asmheat-runs/Sums-1.asmheat"_s);
        ZipEntries stored = entriesOfZip(storedRecording(2));
        for (const QString& name : {u"recording.json"_s, u"console.log"_s})
            QCOMPARE(made.erase(name) + stored.erase(name), 2);
        QVERIFY(made == stored);
        QCOMPARE(recorded(u"Sums-1.asmheat"_s)->benchmarks.back().setup.vmInvoker,
                 QDir::cleanPath(fixturePath(u"../stand-in/java"_s)));

        QCOMPARE(recordWith({u"--no-sources"_s, u"-o"_s, u"new folder/a b.asmheat"_s, jar()}).status, 0);
        QVERIFY(!entriesOfZip(u"new folder/a b.asmheat"_s).contains(u"sources/bench/Sums.java"_s));
    }

    void theUsersArgumentsAndEnvironmentStay()
    {
        qputenv("QT_PLUGIN_PATH", "of a launcher");
        qputenv("ASMHEAT_USER_QT_PLUGIN_PATH", "=of the user");
        qputenv("STAND_IN_PERF", "counters");
        const Outcome outcome = recordWith(
            u"target/benchmarks.jar -pro perfasm:hotThreshold=0.2;events=branches -prof gc -jvmArgsAppend -Da -jvmArgsAppend -Db"_s
                .split(u' '));
        QVERIFY2(outcome.status == 0 && outcome.err.contains(u"these have no effect: hotThreshold=0.2."_s),
                 qPrintable(outcome.err));
        const QString call = m_standIn->calls().value(0);
        QVERIFY2(
            call.startsWith(u"-jar target/benchmarks.jar -prof gc -jvmArgsAppend -Da -jvmArgsAppend -Db -jvm "_s) &&
                call.endsWith(u"[of the user]"_s),
            qPrintable(call));
        QVERIFY(m_standIn->startedForks().value(0).contains(u" -Xmx256m "_s));
    }

    void countersAreFurtherColumnsWhereTheyWork()
    {
        QCOMPARE(
            recordWith({u"-o"_s, u"a"_s, u"--events"_s, u"cpu-clock"_s, u"--"_s, u"java"_s, u"-jar"_s, jar()}).status,
            0);
        QCOMPARE(forkOf(recorded(u"a"_s)).report().events.size(), 1);
        qputenv("STAND_IN_PERF", "counters");
        QCOMPARE(recordWith({u"-o"_s, u"b"_s, jar()}).status, 0);
        QCOMPARE(forkOf(recorded(u"b"_s)).report().events.back().name, u"instructions"_s);
    }

    void theTopTierIsPrinted_data()
    {
        QTest::addColumn<QByteArray>("release");
        QTest::addColumn<QByteArray>("flag");
        QTest::addColumn<QByteArray>("compiler");
        QTest::newRow("C2") << "25"_ba << "intx TieredStopAtLevel = 4"_ba << "c2"_ba;
        QTest::newRow("C1") << "17"_ba << "intx TieredStopAtLevel = 1"_ba << "c1"_ba;
        QTest::newRow("Graal") << "21"_ba << "bool UseJVMCICompiler = true"_ba << "c1"_ba;
        QTest::newRow("no directives") << "1.8"_ba << QByteArray() << QByteArray();
    }

    void theTopTierIsPrinted()
    {
        QFETCH(const QByteArray, release);
        QFETCH(const QByteArray, flag);
        qputenv("STAND_IN_RELEASE", release);
        qputenv("STAND_IN_FLAGS", flag);
        QCOMPARE(recordWith({jar()}).status, 0);
        const QByteArray directives = contentsOf(m_standIn->path(u"../directives"_s));
        QTEST(directives.left(directives.indexOf(": {PrintAssembly")).right(2), "compiler");
        QCOMPARE(m_standIn->startedForks().value(0).contains(u"--enable-native-access"_s), release == "25");
    }

    void theTwoSidesTakeTurnsAndEachOptionTakesEffect()
    {
        m_standIn->writeJar(m_standIn->otherJava(u"annotated"_s).toUtf8());
        QVERIFY(QFile::copy(jar(), u"other.jar"_s));
        const Outcome outcome = recordWith({u"-o"_s, u"a.asmheat"_s, u"--vs-jvm-args"_s, u"-Xint"_s, u"--vs-jar"_s,
                                            u"other.jar"_s, u"--vs-java"_s, m_standIn->otherJava(u"second"_s), jar()});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        const QStringList forks = m_standIn->startedForks();
        QCOMPARE(forks.size(), 8);
        for (const int index : indicesOf(forks)) {
            for (const QString& mark : {u" -Xint "_s, u" other.jar "_s, u"second/bin/java "_s})
                QCOMPARE(forks[index].contains(mark), index % 2 == 1);
            QCOMPARE(forks[index].contains(u"annotated/bin/java "_s), index == 4 || index == 6);
            QVERIFY(forks[index].endsWith(u"[unset]"_s) && !forks[index].contains(u"ignoreLock"_s));
        }
        QCOMPARE(forksWithSavedFiles(u"a-vs.asmheat"_s), 4);
        QCOMPARE(recorded(u"a-vs.asmheat"_s)->benchmarks.back().setup.vmOptions, u"-Xmx512m -Xint"_s);
    }

    void aPrefixAndOddOutputLoseNothing()
    {
        qputenv("STAND_IN_PREFIX", "[info] ");
        m_standIn->replay(m_standIn->console()
                              .replace("\nIteration   1: ", "\nIteration   1: \\0\\0\n" + "noise\n"_ba.repeated(1000))
                              .prepend("\\0\n"));
        QCOMPARE(recordWith({jar(), u"Sums"_s}).status, 0);
        QCOMPARE(forksWithSavedFiles(u"Sums-1.asmheat"_s), 4);
        QCOMPARE(forkOf(recorded(u"Sums-1.asmheat"_s)).fork().score, forkOf(recorded(storedRecording(2))).fork().score);
    }

    void aSuiteOfManyForksIsRecordedAndOpened()
    {
        const QByteArray console = m_standIn->console();
        m_standIn->replay(console.first(console.indexOf("# Run complete")).repeated(63) + "# Run complete.\n");
        QCOMPARE(recordWith({jar(), u"Sums"_s}).status, 0);
        QCOMPARE(forksWithSavedFiles(u"Sums-1.asmheat"_s), 252);
    }

    void aJarThatIsRebuiltStopsTheRun()
    {
        qputenv("STAND_IN_AT", "# Fork: 2");
        qputenv("STAND_IN_DO", "touch -d tomorrow target/benchmarks.jar");
        const Outcome outcome = recordWith({jar(), u"Sums"_s});
        QVERIFY2(outcome.status == 1 && outcome.err.contains(u"rebuilt during the run"_s), qPrintable(outcome.err));
        QCOMPARE(forksWithSavedFiles(u"Sums-1.asmheat"_s), 1);
        QCOMPARE(forksOf(recorded(u"Sums-1.asmheat"_s)).size(), 1);
    }

    void aSourceThatCannotBeKeptGivesANote()
    {
        QVERIFY(QFile::resize(u"src/main/java/bench/Sums.java"_s, 100 << 20));
        const Outcome outcome = recordWith({u"--source"_s, u"src"_s, u"--source"_s, u"gone"_s, jar(), u"Sums"_s});
        QVERIFY2(outcome.status == 0 && outcome.err.contains(u"Sums.java is left out"_s) &&
                     outcome.err.contains(u"There is no folder"_s),
                 qPrintable(outcome.err));
    }

    void explainAndDiffWarnOfADamagedFork()
    {
        for (const int format : {1, 2}) {
            ZipEntries entries = entriesOfZip(storedRecording(format));
            entries[u"forks/benchmark-2-fork-2.log"_s] = "nothing";
            const QString path = writeZipOf(u"damaged.asmheat"_s, entries);
            for (const QStringList& command :
                 {QStringList{u"explain"_s, path}, QStringList{u"diff"_s, storedRecording(format), path}})
                QVERIFY(runAsmheat(command).err.contains(u"warning: The saved files of this fork cannot be read"_s));
            QCOMPARE(runAsmheat({u"check"_s, path}).status, 1);
        }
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
        add("sudo apt install linux-perf", "--events cycles -- /bin/true", "PATH=/nowhere");
        add("sudo sysctl kernel.perf_event_paranoid=1", "--events cycles JAR", "STAND_IN_PERF=locked");
        add("perf cannot sample all of cycles", "JAR -prof perfasm:events=cycles");
        add("JMH can run it only once", "JAR -prof async:event=alloc");
        add("too old to start async-profiler", "JAR",
            "A=", "Profilers failed to initialize, exiting.\njava.lang.ClassNotFoundException: async\n");
        add("would replace JMH's own commands", "--vs-jvm-args -XX:CompileCommandFile=x JAR");
        add("With -v SILENT", "JAR -vSILENT");
        add("-proc:full", "unprocessed.jar");
        add("It is no jar", "pom.xml");
        add("no META-INF/BenchmarkList", "--vs-jar STORED JAR");
        add("Use -f 1", "JAR -f 0");
        add("-f 0 there is no fork", "-- java -jar JAR -f=0");
        add("JMH's own -o", "JAR -oout.txt");
        add("never replaces", "-o pom.xml JAR");
        add("cannot be written", "-o /proc/a.asmheat JAR");
        add("The build failed", "--build false JAR");
        add("fits no benchmark", "JAR Nothing", "A=", "No matching benchmarks. Miss-spelled regexp?\n");
        add("holds the lock", "JAR", "A=", "ERROR: Another JMH instance might be running. Unable to acquire\n");
        add("@Fork(0)", "JAR", "STAND_IN_AT=N/A", "# Benchmark: a.B.c\n# Fork: N/A, test runs in the host VM\n");
    }

    void whatCannotWorkIsRefused()
    {
        QFETCH(const QString, arguments);
        QFETCH(const QByteArray, setting);
        QFETCH(const QByteArray, output);
        QFETCH(const QString, cause);
        qputenv(setting.split('=').constFirst().constData(), setting.split('=').constLast());
        m_standIn->replay(output);
        writeZipOf(u"unprocessed.jar"_s, {{u"org/openjdk/jmh/Main.class"_s, {}}});
        const Outcome outcome = recordWith(
            arguments.split(u' ').replaceInStrings(u"JAR"_s, jar()).replaceInStrings(u"STORED"_s, storedRecording()));
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.err.contains(cause), qPrintable(outcome.err));
        QCOMPARE(m_standIn->calls().size(), output.isEmpty() ? 0 : 1);
        QVERIFY(!QFileInfo::exists(u"asmheat-runs"_s));
    }

    void aForkThatFailsIsNamedAndLeavesTheOthers_data()
    {
        QTest::addColumn<QByteArray>("output");
        QTest::newRow("java.lang.Error: mine")
            << "<failure>\n\njava.lang.Error: mine\n\n# Processing profiler results: AsyncProfiler\n"_ba;
        QTest::newRow("explicit System.exit was called?") << "<failure: explicit System.exit was called?>\n"_ba;
        QTest::newRow("forked VM failed with exit code 3")
            << "<forked VM failed with exit code 3>\n<stdout last='20 lines'>\nlast words\n</stdout>\n"_ba;
    }

    void aForkThatFailsIsNamedAndLeavesTheOthers()
    {
        QFETCH(const QByteArray, output);
        const QByteArray console = m_standIn->console();
        m_standIn->replay(console.first(console.indexOf("# Fork: 2")) +
                          "# Fork: 2 of 2\nIteration   1: 5.0 ns/op\nIteration   2: " + output +
                          console.sliced(console.lastIndexOf("# JMH version")));
        const Outcome outcome = recordWith({jar(), u"Sums"_s});
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.err.contains(u"Sums.plain size=1000: %1\nasmheat: A fork of Sums.plain size=1000 failed"_s.arg(
                     QString::fromUtf8(QTest::currentDataTag()))),
                 qPrintable(outcome.err));
        QCOMPARE(forksWithSavedFiles(u"Sums-1.asmheat"_s), 3);
    }

    void anInterruptionKeepsWhatWasComplete_data()
    {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<int>("signal");
        QTest::addColumn<int>("forks");
        QTest::newRow("building") << QByteArray() << SIGINT << -1;
        QTest::newRow("starting") << QByteArray("# JMH version") << SIGINT << -1;
        QTest::newRow("between forks") << QByteArray("# Processing profiler") << SIGTERM << 1;
        QTest::newRow("second fork") << QByteArray("# Fork: 2") << SIGINT << 1;
        QTest::newRow("killed") << QByteArray("# Fork: 2") << SIGKILL << 1;
        QTest::newRow("second benchmark") << QByteArray("# Benchmark: bench.Sums.weighted") << SIGINT << 2;
        QTest::newRow("final table") << QByteArray("# Run complete") << SIGHUP << 4;
    }

    void anInterruptionKeepsWhatWasComplete()
    {
        QFETCH(const QByteArray, line);
        QFETCH(const int, signal);
        QFETCH(const int, forks);
        const QString earlier = m_standIn->write(u"asmheat-runs/Sums-1.asmheat"_s, "earlier");
        qputenv("STAND_IN_AT", line);
        QProcess process;
        process.start(QStringLiteral(ASMHEAT_PROGRAM),
                      {u"record"_s, u"--no-window"_s, u"--build"_s,
                       line.isEmpty() ? StandIn::hangingBuild() : u"true"_s, jar(), u"Sums"_s});
        QVERIFY(m_standIn->waitUntilItHangs());
        kill(static_cast<pid_t>(process.processId()), signal);
        QVERIFY(process.waitForFinished());
        if (signal == SIGKILL) {
            for (const auto left = QDir::temp().entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot);
                 const QFileInfo& each : left)
                QVERIFY(each.isDir() ? QDir(each.filePath()).removeRecursively() : QFile::remove(each.filePath()));
        } else {
            QCOMPARE(std::pair(process.exitStatus(), process.exitCode()), std::pair(QProcess::NormalExit, 1));
            QVERIFY(process.readAllStandardError().contains("It was stopped"));
        }
        QCOMPARE(forksWithSavedFiles(u"Sums-2.asmheat"_s), forks);
        QCOMPARE(recordings().size(), forks < 0 ? 1 : 2);
        QCOMPARE(contentsOf(earlier), "earlier");
    }

    void aFullTemporaryFolderStopsTheRunAndKeepsTheForksBefore()
    {
        qputenv("STAND_IN_AT", "# Benchmark: bench.Sums.weighted");
        qputenv("STAND_IN_DO", "export STAND_IN_CUT=3000");
        const Outcome outcome = recordWith({jar(), u"Sums"_s});
        QVERIFY2(outcome.status == 1 && outcome.err.contains(u"are missing or cut short"_s), qPrintable(outcome.err));
        QCOMPARE(forksWithSavedFiles(u"Sums-1.asmheat"_s), 2);
    }

    void aFullDiskStopsTheRunAndKeepsTheForksBefore()
    {
        const QByteArray console = m_standIn->console();
        m_standIn->replay(console.first(console.indexOf("# Run complete")).repeated(20));
        QProcess process;
        process.start(u"bash"_s,
                      {u"-c"_s,
                       uR"(trap '' XFSZ; ulimit -f 400; exec "$0" record target/benchmarks.jar Sums --no-window)"_s,
                       QStringLiteral(ASMHEAT_PROGRAM)});
        QVERIFY(process.waitForFinished() && process.exitCode() == 1);
        QVERIFY(process.readAllStandardError().contains("The run was stopped. Make room"));
        QCOMPARE_GT(m_standIn->startedForks().size(), 5);
        QCOMPARE(forksWithSavedFiles(u"Sums-1.asmheat"_s), m_standIn->startedForks().size() - 1);
    }

    void aRecordingThatCannotBeWrittenIsKeptElsewhere()
    {
        const Outcome outcome = recordWith({u"--build"_s, u"echo mine >a.asmheat"_s, u"-o"_s, u"a.asmheat"_s, jar()});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(contentsOf(u"a.asmheat"_s), "mine\n");
        const QString elsewhere = outcome.err.section(u"is in "_s, 1).section(u" instead"_s, 0, 0);
        QCOMPARE(forksWithSavedFiles(elsewhere), 4);
        QVERIFY(QFile::remove(elsewhere));
    }
};

const bool isRecordCommandTestRegistered = registerTest<RecordCommandTest>();

} // namespace

} // namespace asmheat::test

#include "record_command_test.moc"
