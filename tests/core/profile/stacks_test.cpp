#include "core/findings/finding.h"
#include "core/output/fact_page_text.h"
#include "core/pages/overview.h"
#include "core/profile/profile.h"
#include "core/read/load.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"

#include <QJsonArray>
#include <QTemporaryDir>

namespace asmheat::test {

namespace {

class StacksTest : public QObject
{
    Q_OBJECT

    LogPtr m_log = fixture(u"stacks.asmheat"_s);

    QJsonObject explained(const QString& method) const { return explanationJsonOf(forkNamed(m_log, method)); }
    QString textOf(const QString& method) const
    {
        return pageAsText(explanationOf(m_log, forkNamed(m_log, method).benchmarkIndex)).simplified();
    }

private Q_SLOTS:
    void callersHaveTheirOwnShares()
    {
        const QJsonObject json = explained(u"threeCalls"_s);
        for (const auto& [line, percent] : {std::pair(39, 60), std::pair(40, 30), std::pair(41, 10)})
            QCOMPARE_LT(std::abs(percentOfLine(json, line) - percent), 3);
        QCOMPARE(json["tree"_L1][0]["method"_L1].toString(), u"stacks.Depot::threeCalls"_s);
        QVERIFY(json["stacks"_L1].toBool() &&
                textOf(u"threeCalls"_s).contains(u"40 sum += weigh(south); Depot.weigh"_s));
    }

    void anotherThreadsDivisionIsNoFinding()
    {
        QCOMPARE(findingKindsOf(forkNamed(m_log, u"besideAuditor"_s)), {u"dependency-chain"_s});
        QCOMPARE(explained(u"besideAuditor"_s).value("findings"_L1).toArray().size(), 1);
        QVERIFY(textOf(u"besideAuditor"_s).contains(u"Not in the score The thread auditor used 0."_s));
    }

    void setupIsUntimed()
    {
        QCOMPARE_GT(explained(u"afterDraw"_s).value("untimed_percent"_L1).toDouble(), 70);
        // The rest is JMH's reading of the clock around each invocation.
        QCOMPARE_GT(percentOfLine(explained(u"afterDraw"_s), 99), 80);
        QVERIFY(textOf(u"afterDraw"_s).contains(u"in Depot$Fresh.draw."_s));
    }

    void waitingIsAtTheLineThatWaits_data()
    {
        QTest::addColumn<int>("line");
        QTest::addColumn<int>("percent");
        QTest::addColumn<QString>("words");
        QTest::newRow("polling") << 105 << 99 << u"is sleeping in Thread.sleep (from Depot.java:105)"_s;
        QTest::newRow("contended") << 63 << 48 << u"is blocked on a monitor at Dock.java:63"_s;
        QTest::newRow("pooled") << 42 << 98 << u"is parked in FutureTask.get (from Dock.java:42)"_s;
    }

    void waitingIsAtTheLineThatWaits()
    {
        QFETCH(const int, line);
        QFETCH(const int, percent);
        QFETCH(const QString, words);
        const QString method = QString::fromUtf8(QTest::currentDataTag());
        QCOMPARE_LT(std::abs(percentOfLine(explained(method), line) - percent), 5);
        QVERIFY2(textOf(method).contains(words), qPrintable(textOf(method)));
    }

    void aPoolThatIsWaitedForHasItsOwnFindings()
    {
        const QJsonObject json = explained(u"pooled"_s);
        QCOMPARE_GT(percentOfLine(json["working_threads"_L1][0].toObject(), 32), 85);
        QVERIFY(json["findings"_L1][0]["thread"_L1].isNull() &&
                json["findings"_L1][1]["thread"_L1].toString().startsWith(u"pool-"_s));
    }

    void eachMethodOfAGroupIsARoot()
    {
        const QJsonValue tree = explained(u"both"_s).value("tree"_L1);
        QCOMPARE((std::set{tree[0]["title"_L1].toString(), tree[1]["title"_L1].toString()}),
                 (std::set{u"Dock.loading"_s, u"Dock.unloading"_s}));
    }

    void everyTreeHoldsAllTheTimeOnce()
    {
        for (const ForkRef& fork : forksOf(m_log))
            QCOMPARE_LT(std::abs(profileOf(fork).percent(callTreeOf(fork).whole) - 100), 1e-6);
    }

    void forksAreSummedUnlessTheirScoresDiffer()
    {
        ZipEntries entries = entriesOfZip(storedRecording(2));
        const QTemporaryDir folder;
        for (const int second : {101, 150}) {
            QByteArray& console = entries[u"console.log"_s] = runText({{}, {}});
            console.replace("9.900", "99.9")
                .replace("10.100", "100.1")
                .replace("199.9", QByteArray::number(second))
                .replace("20.100", QByteArray::number(second + 0.2));
            const LogPtr log = loadLog(writeZipOf(folder.filePath(u"a.zip"_s), entries)).value();
            QCOMPARE(explanationJsonOf(forkOf(log)).value("sums_forks"_L1).toBool(), second == 101);
        }
    }

    void everyKindOfFindingIsInItsExperiment()
    {
        static const QRegularExpression capital(u"([A-Z])"_s);
        const LogPtr log = fixture(u"findings.asmheat"_s);
        QCOMPARE(log->benchmarks.size(), std::variant_size_v<Finding::Evidence>);
        for (const ForkRef& fork : forksOf(log)) {
            const QString kind = fork.benchmark().name.section(u'.', -1).replace(capital, u"-\\1"_s).toLower();
            const QStringList kinds = findingKindsOf(fork);
            QVERIFY2(kinds.contains(kind) || kinds.contains(kind + u'?'), qPrintable(kind));
        }
    }
};

const bool isStacksTestRegistered = registerTest<StacksTest>();

} // namespace

} // namespace asmheat::test

#include "stacks_test.moc"
