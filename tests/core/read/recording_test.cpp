#include "core/compare/side.h"
#include "core/profile/heat_scale.h"
#include "core/profile/source_places.h"
#include "core/read/load.h"
#include "core/support/files.h"
#include "core/wording/descriptions.h"
#include "core/wording/messages.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"

#include <QDir>
#include <QRandomGenerator>
#include <QTemporaryDir>

namespace asmheat::test {

namespace {

class RecordingTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString zipOf(const ZipEntries& entries) const { return writeZipOf(m_folder.filePath(u"a.zip"_s), entries); }

    QString written(const QString& name, const QByteArray& bytes) const
    {
        const QString path = m_folder.filePath(name);
        QFileInfo(path).dir().mkpath(u"."_s);
        writeFile(path, bytes).value();
        return path;
    }

    static bool hasFullHeat(const ForkRef& fork)
    {
        const Region& hottest = fork.report().regions.front();
        return valueOf(hottest.total) > 50 && std::abs(valueOf(hottest.heatOfLines()) - valueOf(hottest.total)) < 2;
    }

    static QString whyRefused(const QString& path)
    {
        return loadLog(path).and_then(checkedWhole).error_or(Error()).text();
    }

private Q_SLOTS:
    void itsCodeIsCountedOnlyOnceAllOfItIsRead()
    {
        QCOMPARE(logSummary(*loadLog(storedRecording()).value()), u"2 benchmarks · 4 forks"_s);
        QVERIFY(loadLog(storedRecording()).and_then(checkedWhole).value().summary.contains(u" instructions"_s));
    }

    void formatOneOpensWithEachForksOwnHeat()
    {
        const LogPtr log = loadLog(storedRecording()).value();
        QCOMPARE(forksOf(log).size(), 4);
        QVERIFY(std::ranges::all_of(forksOf(log), hasFullHeat));
        QVERIFY(!hasMessage(*log, u"hex"_s));
        QCOMPARE(log->recipe.value().jar, u"target/benchmarks.jar"_s);
        const SourceFile source = sourceOf(forkOf(log), Method(u"bench.Sums::plain"_s), {}).value();
        QVERIFY(source.lines.contains(u"public class Sums {"_s));
        QCOMPARE(source.doubt, SourceDoubt::None);
        QVERIFY(hasFullHeat(forkOf(parseLog({}, contentsOf(storedRecording())).value())));
    }

    void formatTwoOpensWithEachForksStacksAndCode()
    {
        const LogPtr log = loadLog(storedRecording(2)).value();
        QCOMPARE(forksOf(log).size(), 4);
        for (const ForkRef& fork : forksOf(log))
            QCOMPARE_GT(HeatScale(fork).percent(valueOf(fork.report().regions.at(0).heatOfLines())), 80);
        QVERIFY(checkedWhole(log).value().messages.empty());
        QCOMPARE(log->recipe.value().jar, u"target/benchmarks.jar"_s);
        QVERIFY(
            sourceOf(forkOf(log), Method(u"bench.Sums::plain"_s), {}).value().lines.contains(u"public class Sums {"_s));
    }

    void aRecordingThatIsCutAnywhereHasTheForksBeforeTheCut()
    {
        const QByteArray whole = contentsOf(storedRecording(2));
        int before = 0;
        for (qsizetype size = 100; size < whole.size(); size += whole.size() / 37) {
            const auto log = loadLog(written(u"cut.asmheat"_s, whole.first(size)));
            const int forks = log ? countOf(forksOf(*log)) : 0;
            QCOMPARE_GE(forks, std::exchange(before, forks));
            QVERIFY(log || log.error().cause.contains(u"cut short"_s));
            QVERIFY(!log || (checkedWhole(*log) && std::ranges::all_of(forksOf(*log), [](const ForkRef& fork) {
                                 return fork.report().samples != nullptr;
                             })));
            QVERIFY(!log || forks == 4 || hasMessage(**log, u"unfinished"_s));
        }
        QCOMPARE_GE(before, 3);
    }

    void theLimitIsOnEachEntryAndNotOnTheWhole()
    {
        for (const int format : {1, 2}) {
            ZipEntries entries = entriesOfZip(storedRecording(format));
            entries[u"one"_s] = entries[u"other"_s] = QByteArray(0x12345, 'x');
            const QByteArray claimingMore =
                contentsOf(zipOf(entries)).replace(QByteArrayView("\x45\x23\x01\0", 4), "\x45\x23\x01\x7f");
            QCOMPARE(whyRefused(written(u"large.asmheat"_s, claimingMore)), Error().text());
        }
    }

    void aForkIsGivenBackOnceNothingUsesIt()
    {
        OpenForks forks;
        const std::array<Fork, 3> three{};
        const auto use = [&forks](const Fork& fork) -> std::weak_ptr<OpenForks::Open> {
            const auto open = forks.open(&fork);
            forks.keep(&fork, open, 100 << 20);
            return open;
        };
        const auto first = use(three[0]);
        use(three[1]);
        QVERIFY(!first.expired());
        use(three[2]);
        QVERIFY(first.expired());
    }

    void anyZipOfALogAndItsFilesOpens()
    {
        ZipEntries entries{{u"README"_s, "words"}, {u"../../escape"_s, QByteArray(9, '\0')}};
        for (const auto suffix : {".log"_L1, ".perf.xz"_L1, ".hotspot.log.xz"_L1})
            entries[u"run/a"_s + suffix] = contentsOf(fixturePath(u"nohsdis-jdk25-saved"_s + suffix));
        QVERIFY(hasFullHeat(forkOf(loadLog(zipOf(entries)).value())));
        entries[u"b.log"_s] = entries[u"run/a.log"_s];
        QVERIFY(whyRefused(zipOf(entries)).contains(u"holds 2 logs"_s));
        QVERIFY(whyRefused(zipOf({{u"README"_s, "words"}})).contains(u"no console output"_s));
    }

    void aBadManifestIsRefused_data()
    {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QString>("cause");
        QTest::newRow("later") << QByteArray("\"format\": 1") << QByteArray("\"format\": 3") << u"later version"_s;
        QTest::newRow("no JSON") << QByteArray("{") << QByteArray("<") << u"damaged"_s;
        QTest::newRow("outside") << QByteArray("console.log") << QByteArray("/etc/hostname")
                                 << u"lacks /etc/hostname"_s;
        QTest::newRow("twice") << QByteArray("1-fork-2.log") << QByteArray("1-fork-1.log") << u"twice"_s;
        QTest::newRow("missing") << QByteArray("2-fork-2.perf") << QByteArray("2-fork-9.perf") << u"lacks"_s;
    }

    void aBadManifestIsRefused()
    {
        QFETCH(const QByteArray, from);
        QFETCH(const QByteArray, to);
        QFETCH(const QString, cause);
        ZipEntries entries = entriesOfZip(storedRecording());
        entries[u"recording.json"_s].replace(from, to);
        QVERIFY2(whyRefused(zipOf(entries)).contains(cause), qPrintable(whyRefused(zipOf(entries))));
    }

    void aForkWithTheWrongFilesSaysSoAndSparesTheOthers()
    {
        ZipEntries entries = entriesOfZip(storedRecording());
        entries[u"forks/benchmark-1-fork-2.perf"_s] = entries[u"forks/benchmark-2-fork-1.perf"_s];
        QVERIFY(whyRefused(zipOf(entries)).contains(u"not of its fork"_s));
        const LogPtr log = loadLog(zipOf(entries)).value();
        QVERIFY(hasFullHeat(forkOf(log, 0)));
        QVERIFY(forkOf(log, 1).report().warnings.back().text.contains(u"cannot be read"_s));
    }

    void damageNeverChangesAResult()
    {
        const QByteArray whole = contentsOf(storedRecording());
        const QJsonObject right = dumpOf(loadLog(storedRecording()).value());
        QRandomGenerator random(1);
        for (int round = 0; round < 40; ++round) {
            QByteArray bytes = whole;
            const int at = random.bounded(countOf(bytes));
            if (round % 4 == 0)
                bytes.truncate(at);
            else
                bytes[at] = static_cast<char>(bytes[at] ^ (1 << random.bounded(8)));
            if (const auto log = loadLog(written(u"damaged.asmheat"_s, bytes)); log.and_then(checkedWhole))
                QCOMPARE(dumpOf(*log), right);
        }
    }

    void sourcesAreFoundUnasked()
    {
        const QString method = u"org.example.Bench::run"_s;
        const auto sourceFor = [&](const QString& logName) {
            return sourceOf(forkOf(loadLog(written(logName, runText({regionText({u"5|inc %eax"_s})}))).value()),
                            Method(method), {});
        };
        written(u"project/pom.xml"_s, {});
        written(u"project/runs/pom.xml"_s, {});
        const QString own = written(u"project/core/src/main/java/org/example/Bench.java"_s, "package org.example;");
        QCOMPARE(sourceFor(u"project/runs/a.log"_s).value().name, own);
        QCOMPARE(sourceFor(u"project/runs/a.log"_s).value().doubt, SourceDoubt::None);
        QFile edited(own);
        QVERIFY(edited.open(QIODevice::ReadOnly) &&
                edited.setFileTime(QDateTime::currentDateTime().addSecs(60), QFile::FileModificationTime));
        QCOMPARE(sourceFor(u"project/runs/a.log"_s).value().doubt, SourceDoubt::Newer);

        const QString beside = written(u"flat/Bench.java"_s, "package org.example;");
        QCOMPARE(sourceFor(u"flat/a.log"_s).value().name, beside);

        written(u"versions/src/one/Bench.java"_s, "package org.example;\n1");
        const QString second = written(u"versions/src/two/Bench.java"_s, "package org.example;\n2");
        QCOMPARE(sourceFor(u"versions/two.log"_s).value().name, second);
        QCOMPARE(sourceFor(u"versions/three.log"_s).value().doubt, SourceDoubt::OneOfSeveral);
    }
};

const bool isRecordingTestRegistered = registerTest<RecordingTest>();

} // namespace

} // namespace asmheat::test

#include "recording_test.moc"
