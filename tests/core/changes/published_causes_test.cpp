#include "core/compare/shapes.h"
#include "core/pages/changes_page.h"
#include "core/profile/heat_scale.h"
#include "core/profile/line_heat.h"
#include "core/wording/change_text.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QRegularExpression>
#include <QTest>

using namespace Qt::StringLiterals;

namespace asmheat::test {

namespace {

class PublishedCausesTest : public QObject
{
    Q_OBJECT

    static LogPtr cause(const QString& name) { return publishedLog(u"causes/%1.log"_s.arg(name)); }

    static double percentIn(const LogPtr& log, const QString& part)
    {
        const ForkRef fork = forkOf(log);
        const CallTree& tree = callTreeOf(fork);
        double most = 0;
        for (const CallTree::Node& node : tree.nodes)
            most = std::max(most, node.method.name().contains(part) ? 100 * node.total / tree.whole : 0);
        return most;
    }

private Q_SLOTS:
    void aLineThatRunsOnceGetsNoStampedHeat()
    {
        const auto lines = linesOf(profileOf(forkOf(cause(u"boxing"_s))).attribution, u"org/example/causes/Causes"_s);
        QCOMPARE_LT(lines.contains(114) ? lines.at(114).heat : 0, 2);
        QCOMPARE_GT(lines.at(117).heat, 10);
    }

    void boxingAStreamsResultGetsNoneOfItsLoopsHeat()
    {
        const LogPtr log = publishedLog(u"recorded/lambdas-jdk21.log"_s);
        QCOMPARE(percentIn(log, u"ReducingSink::get"_s), 0);
        QCOMPARE(profileOf(forkOf(log)).loops.at(0).java().line->line, 1124);
    }

    void aLambdaGetsNoneOfTheLookupsHeat()
    {
        const LogPtr log = cause(u"csv-1"_s);
        QCOMPARE_LT(percentIn(log, u"Long::sum"_s) + percentIn(log, u"$$Lambda"_s), 5);
        QCOMPARE(qRound(percentIn(log, u"HashMap::merge"_s)), 29);
    }

    void aLoopOfDigitsGetsNothingFromAnEarlierLoop()
    {
        const LogPtr log = cause(u"csv-1"_s);
        QCOMPARE(profileOf(forkOf(log)).loops.at(1).java().line,
                 JavaLine(Method(u"java.lang.Integer::parseInt"_s), 660));
        QCOMPARE(qRound(percentIn(log, u"Integer::parseInt"_s)), 16);
    }

    void aRowThatHoldsAStubIsNotCalledOwnCode()
    {
        const ChangesPage page(compareLogs(cause(u"megamorphic"_s), cause(u"clean-monomorphic"_s)));
        QVERIFY(partTitle(page.changes, page.changes.times.parts.at(0)).endsWith(u", with call overhead"_s));
    }

    void aPairLeadsWithItsCause_data()
    {
        QTest::addColumn<QRegularExpression>("expected");
        QTest::newRow("csv-1 csv-2") << QRegularExpression(
            u"^Integer.parseInt no longer runs .* String.<init> no longer runs"_s);
        QTest::newRow("csv-2 csv-1") << QRegularExpression(u"^Integer.parseInt now runs .* String.<init> now runs"_s);
        QTest::newRow("csv-2 csv-3") << QRegularExpression(
            u"^HashMap.merge no longer runs .* Csv.sumById itself takes less time"_s);
        QTest::newRow("hash-17 hash-25") << QRegularExpression(
            u"^The intrinsic of ArraysSupport.vectorizedHashCode replaces a dependency chain"_s);
        QTest::newRow("hash-25 hash-17") << QRegularExpression(u"^A dependency chain .* replaces the intrinsic of"_s);
        QTest::newRow("mispredicted predicted")
            << QRegularExpression(u"^Only mispredicted.log spends time on what looks like a mispredicted branch"_s);
    }

    void aPairLeadsWithItsCause()
    {
        QFETCH(const QRegularExpression, expected);
        const QStringList names = QString::fromLatin1(QTest::currentDataTag()).split(u' ');
        const ChangesPage page(compareLogs(cause(names[0]), cause(names[1])));
        QVERIFY2(page.lead().contains(expected), qPrintable(page.lead()));
        QVERIFY(!page.text.code.contains(u"elements per pass"_s) || names[0].contains(u"predicted"_s));
    }

    void theSlowestForkStoresMore()
    {
        const LogPtr log = publishedLog(u"collapsed/montecarlo-10-forks.log"_s);
        const std::vector<Fork>& forks = log->benchmarks.front().forks;
        const auto [worst, best] =
            std::ranges::minmax(indicesOf(forks), {}, [&forks](int fork) { return forks[fork].score; });
        const QString lead = ChangesPage(compareForks(log, best + 1, worst + 1)).lead();
        QVERIFY2(lead.contains(u"stores Random.i and Random.j to memory more often in Fork %1"_s.arg(worst + 1)),
                 qPrintable(lead));
    }
};

const bool isPublishedCausesTestRegistered = registerTest<PublishedCausesTest>();

} // namespace

} // namespace asmheat::test

#include "published_causes_test.moc"
