#include "core/output/fact_page_text.h"
#include "core/pages/changes_page.h"
#include "core/pages/overview.h"
#include "core/read/jfr/code_by_time.h"
#include "core/read/jfr/cut_stacks.h"
#include "core/read/jfr/program.h"
#include "core/read/load.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace asmheat::test {

namespace {

class ProgramsTest : public QObject
{
    Q_OBJECT

    static QJsonObject explained(const Slice& slice)
    {
        return explanationJsonOf(forkOf(loadLog(storedProgram(), {.slice = slice}).value()));
    }

private Q_SLOTS:
    void aProgramHasSecondsInPlaceOfAScore()
    {
        const QJsonObject json = explained({});
        const double all = percentOfLine(json, 9) + percentOfLine(json, 11) + percentOfLine(json, 13);
        for (const auto& [line, percent] : {std::pair(9, 25), std::pair(11, 25), std::pair(13, 50)})
            QCOMPARE_LT(std::abs(100 * percentOfLine(json, line) / all - percent), 5);
        QCOMPARE(json["tree"_L1][0]["method"_L1].toString(), u"programs.Split::main"_s);
        QCOMPARE(json["program"_L1]["exit_status"_L1].toInt(-1), 0);

        const QString text = pageAsText(overviewOf(loadLog(storedProgram()).value(), 0)).simplified();
        QVERIFY2(text.contains(u"Split.java:26 for (int i = 1;"_s) && text.contains(u"≈ s "_s), qPrintable(text));
        QVERIFY2(!text.contains(QRegularExpression(u"benchmark|[Ff]ork|/op|score"_s)), qPrintable(text));
    }

    void slicesAddUpToTheWhole()
    {
        const auto secondsIn = [](const Slice& slice) {
            return explained(slice).value("program"_L1)["processor_seconds"_L1].toDouble();
        };
        const double half = explained({}).value("program"_L1)["seconds"_L1].toDouble() / 2;
        QCOMPARE_LT(std::abs(secondsIn({.to = half}) + secondsIn({.from = half}) - secondsIn({})), 0.01);
        QCOMPARE_LT(std::abs(secondsIn({.thread = u"main"_s}) + secondsIn({.thread = u"h*per"_s}) - secondsIn({})),
                    0.02);
        QCOMPARE_GT(percentOfLine(explained({.from = 1.7 * half}), 13), 95);
        QCOMPARE_GT(percentOfLine(explained({.thread = u"helper"_s}), 9), 95);
    }

    void aSliceThatLeavesNothingOrHasNoMeaningIsRefused()
    {
        QVERIFY(loadLog(storedProgram(), {.slice = {.thread = u"nobody"_s}}).error().remedy.contains(u"helper"_s));
        QVERIFY(loadLog(fixturePath(u"flight-25.jfr.xz"_s), {.slice = {.from = 1e6}})
                    .error()
                    .cause.startsWith(u"No sample"_s));
        QVERIFY(loadLog(storedRecording(2), {.slice = {.from = 1}}).error().cause.startsWith(u"Only a program's"_s));
    }

    void onlyWholeRunsAreComparedBySeconds()
    {
        const QTemporaryDir folder;
        ZipEntries entries = entriesOfZip(storedProgram());
        const auto isBySeconds = [&] {
            const ChangesPage page(compareLogs(loadLog(storedProgram()).value(),
                                               loadLog(writeZipOf(folder.filePath(u"b.asmheat"_s), entries)).value()));
            return page.changes.times.isOfTime && page.text.scoreHeadline.contains(u"times the processor time"_s);
        };
        QVERIFY(isBySeconds());
        entries[u"recording.json"_s].replace("\"was_stopped\": false", "\"was_stopped\": true");
        QVERIFY(!isBySeconds());
    }

    void aJvmIsNamedByWhatItRuns_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("isBuildTool");
        QTest::newRow("org.example.Main in.jar") << u"Main"_s << false;
        QTest::newRow("target/app-1.0.jar --port 80") << u"app-1.0.jar"_s << false;
        QTest::newRow("/home/my name/app.jar") << u"app.jar"_s << false;
        QTest::newRow("jdk.compiler/com.sun.tools.javac.launcher.Main src/Tool.java 3") << u"Tool.java"_s << false;
        QTest::newRow("/p/target/surefire/surefirebooter-2026.jar /p/target") << u"Maven's tests"_s << false;
        QTest::newRow("org.codehaus.plexus.classworlds.launcher.Launcher test") << u"Maven"_s << true;
        QTest::newRow("org.gradle.launcher.daemon.bootstrap.GradleDaemon 9.1") << u"Gradle"_s << true;
    }

    void aJvmIsNamedByWhatItRuns()
    {
        const Program program = programOf({.jvm = {.command = QString::fromUtf8(QTest::currentDataTag())}});
        QTEST(benchmarkOf(program).name, "name");
        QTEST(program.isBuildTool, "isBuildTool");
    }

    void codeAtOneAddressIsMatchedByTime()
    {
        const Samples samples{.all = {{.weight = 4, .count = 4, .address = 0x1010, .moments = {0, 4}}},
                              .times = {1, 6, 7, 8},
                              .start = std::chrono::seconds(100)};
        const Samples matched = withCompileIds(
            samples,
            "<hotspot_log time_ms='99000'>\n<nmethod compile_id='9' size='64' address='0x1008' stamp='6.000'/>\n"
            "<nmethod compile_id='4' size='64' address='0x1000' stamp='1.500'/>\n");
        QCOMPARE(matched.all.size(), 2U);
        QVERIFY(matched.all[0].compileId == 4 && matched.all[0].count == 1 && matched.all[1].compileId == 9 &&
                matched.all[1].count == 3);
    }

    void aStackThatLostItsCallersIsSharedOutByItsNeighbours()
    {
        StackTable<SampledFrame> stacks;
        const auto frameOf = [](const QString& name) {
            return SampledFrame{{Method::java(u"a.B"_s, name)}, Tier::Compiled};
        };
        const auto below = [&](const QString& caller) {
            return stacks.extended(stacks.extended(std::nullopt, frameOf(caller)), frameOf(u"leaf"_s));
        };
        const int one = below(u"one"_s);
        const std::vector<Samples::Sample> all{
            {.weight = 3, .address = 0x1000, .stack = one},
            {.weight = 1, .address = 0x1004, .stack = below(u"other"_s)},
            {.weight = 8, .address = 0x1008, .stack = stacks.extended(std::nullopt, frameOf(u"leaf"_s))}};
        double belowOne = 0;
        for (const Samples::Sample& sample : withCutStacksMended(all, stacks))
            belowOne += sample.stack == one ? sample.weight : 0;
        QCOMPARE(belowOne, 9.0);
    }
};

const bool isProgramsTestRegistered = registerTest<ProgramsTest>();

} // namespace

} // namespace asmheat::test

#include "programs_test.moc"
