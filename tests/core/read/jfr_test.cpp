#include "core/output/fact_page_text.h"
#include "core/pages/overview.h"
#include "core/profile/profile.h"
#include "core/read/jfr/events.h"
#include "core/read/jfr/weighing.h"
#include "core/read/load.h"
#include "core/read/text/source.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"

#include <QRandomGenerator>
#include <QTemporaryDir>
#include <QtEndian>

namespace asmheat::test {

namespace {

class JfrTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    ZipEntries m_entries = entriesOfZip(storedRecording(2));

    QString unpacked(const QString& entry)
    {
        const QString path = m_folder.filePath(entry.section(u'/', -1));
        writeFile(path, m_entries.at(entry)).value();
        return path;
    }

    QString fileOfFork(int benchmark, int fork, const QString& suffix)
    {
        return unpacked(u"forks/benchmark-%1-fork-%2.%3"_s.arg(benchmark).arg(fork).arg(suffix));
    }
    static QByteArray flightRecording(const QString& name)
    {
        return decodeText(contentsOf(fixturePath(name + u".jfr.xz"_s))).value().bytes;
    }

    /// Each distinct stack of Java frames with its count, as `tools/fold-jfr.py` makes them of `jfr print`.
    static QStringList foldedStacksOf(const QByteArray& bytes)
    {
        const JfrEvents events = readJfrEvents(QByteArrayView(bytes)).value();
        std::map<QString, std::int64_t> counts;
        for (const auto& [sample, moments] : events.samples) {
            QStringList frames;
            for (const SampledFrame& frame : events.stacks.entriesOf(sample.stack)) {
                if (frame.method.isJava() && frame.line)
                    frames << u"%1:%2"_s.arg(frame.method.simpleName()).arg(*frame.line);
            }
            if (sample.clock == JfrEvents::Clock::Cpu && !frames.isEmpty())
                counts[frames.join(u' ')] += countOf(moments);
        }
        QStringList lines;
        for (const auto& [stack, count] : counts)
            lines << u"%1 %2"_s.arg(stack).arg(count);
        return lines;
    }

private Q_SLOTS:
    void aSampleWithoutJavaIsTimedAsOftenAsTheOthers()
    {
        JfrEvents events{.threads = {{u"worker"_s}}, .asyncProfilerVersion = u"4.0"_s, .seconds = 1};
        const int loop = events.stacks.extended(
            std::nullopt, {{Method(u"a.jmh_generated.A_run_jmhTest::run_avgt_jmhStub"_s)}, Tier::C2});
        const int inHandler = events.stacks.extended(
            std::nullopt, {{Method::native(u"signalHandler"_s, u"libasyncProfiler.so"_s)}, Tier::Profiler});
        const auto add = [&events](int stack, std::size_t count) {
            events.samples[{.stack = stack}].resize(count, {0.5, 1});
        };
        add(events.stacks.extended(loop, {{Method(u"a.A::run"_s)}, Tier::C2}), 100);
        add(events.stacks.extended(loop, {{Method(u"a.A::setUp"_s)}, Tier::C2}), 900);
        add(inHandler, 20);
        const Samples samples = weighed(std::move(events));
        QCOMPARE(std::ranges::find(samples.all, inHandler, &Samples::Sample::stack)->weight, 2.0);
    }

    void stacksAreThoseThatJfrPrintGives()
    {
        for (const QString& name : {u"flight-17"_s, u"flight-25"_s, u"async-25"_s})
            QCOMPARE(
                foldedStacksOf(flightRecording(name)),
                QString::fromUtf8(contentsOf(fixturePath(name + u".stacks.txt"_s))).split(u'\n', Qt::SkipEmptyParts));
    }

    void aProgramsFileOpensByItself()
    {
        for (const QString& name : {u"flight-17"_s, u"flight-25"_s, u"async-25"_s}) {
            const QJsonObject json = explanationJsonOf(forkOf(fixture(name + u".jfr.xz"_s)));
            QVERIFY2(std::abs(percentOfLine(json, 16) - 75) < 10 && std::abs(percentOfLine(json, 17) - 25) < 10,
                     qPrintable(name));
        }
    }

    void aCutFileGivesItsWholeChunksAndAWarning()
    {
        const QByteArray bytes = flightRecording(u"flight-25"_s);
        const auto second = qFromBigEndian<qint64>(bytes.constData() + 8); // The length of the first chunk.
        QVERIFY(second < bytes.size() && !hasMessage(*parsed(bytes), u"cut short"_s));
        for (const qsizetype size : {second + 2, second + 500}) {
            QVERIFY(hasMessage(*parsed(bytes.first(size)), u"cut short"_s));
            QCOMPARE(foldedStacksOf(bytes.first(size)), foldedStacksOf(bytes.first(second)));
        }
        QVERIFY(parseLog({}, bytes.first(second - 1)).error().cause.contains(u"within its first chunk"_s));
    }

    void damageGivesAnErrorOrAProfileThatAddsUp()
    {
        QRandomGenerator random(1);
        int refused = 0;
        for (int round = 0; round < 300; ++round) {
            QByteArray bytes = m_entries.at(u"forks/benchmark-1-fork-1.jfr"_s);
            for (int change = 0; change < 4; ++change)
                bytes[random.bounded(4, countOf(bytes))] = static_cast<char>(random.generate());
            const auto log = parseLog({}, bytes);
            refused += log ? 0 : 1;
            QVERIFY2(log || log.error().cause.contains(u"JFR file"_s), qPrintable(log.error_or(Error()).cause));
            QVERIFY(!log || std::abs(profileOf(forkOf(*log)).percent(callTreeOf(forkOf(*log)).whole) - 100) < 1e-6);
        }
        QCOMPARE_GT(refused, 30);
    }

    void theHotSpotLogAddsTheCodeAndTheConsoleTheScore()
    {
        const QString jfr = fileOfFork(2, 2, u"jfr"_s);
        const QString code = fileOfFork(2, 2, u"log"_s);
        QVERIFY(findingKindsOf(forkOf(loadLog(jfr).value())).isEmpty());
        QCOMPARE(findingKindsOf(forkOf(loadLog(jfr, {.savedFiles = {code}}).value())), {u"dependency-chain"_s});
        QCOMPARE(findingKindsOf(forkOf(loadLog(code, {.savedFiles = {jfr}}).value())), {u"dependency-chain"_s});
        const ForkRef fork = forkOf(loadLog(unpacked(u"console.log"_s), {.savedFiles = {code, jfr}}).value(), 1, 1);
        QVERIFY(profileOf(fork).scale.nanosecondsPerOperation() && !fork.report().regions.empty());
    }

    void filesOfDifferentJvmsAreRefused()
    {
        const QString jfr = fileOfFork(2, 2, u"jfr"_s);
        QVERIFY(loadLog(jfr, {.savedFiles = {fileOfFork(2, 1, u"log"_s)}}).error().cause.contains(u"is of process"_s));
        QVERIFY(
            loadLog(fixturePath(u"group.log"_s), {.savedFiles = {jfr}}).error().cause.contains(u"not from the run"_s));
        QVERIFY(parseLog({}, contentsOf(jfr) + contentsOf(fileOfFork(2, 1, u"jfr"_s)))
                    .error()
                    .cause.contains(u"different JVMs"_s));
    }
};

const bool isJfrTestRegistered = registerTest<JfrTest>();

} // namespace

} // namespace asmheat::test

#include "jfr_test.moc"
