#include "core/compare/suite.h"
#include "core/output/fact_page_text.h"
#include "core/pages/suite_page.h"
#include "core/profile/time_ratio.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <random>

namespace asmheat::test {

namespace {

class VerdictTest : public QObject
{
    Q_OBJECT

    static constexpr int forks = 5;
    // NOLINTNEXTLINE(bugprone-random-generator-seed): the simulations must be the same each time.
    std::mt19937 m_random{2026};

    Benchmark scattered(double mean)
    {
        std::normal_distribution scores(mean, 0.02 * mean);
        Benchmark benchmark{.setup = {.mode = Mode::AverageTime}, .unit = u"ns/op"_s};
        for (const int number : std::views::iota(1, forks + 1)) {
            const double score = scores(m_random);
            benchmark.forks.push_back({.number = number, .iterations = {{.value = score}}, .score = score});
        }
        return benchmark;
    }

    TimeRatio ratioFor(double change)
    {
        return timeRatioOf(scattered(100), scattered(100 * change)).value_or(TimeRatio());
    }

    static double percentOf(int trials, const std::function<bool()>& holds)
    {
        return 100.0 *
               static_cast<double>(
                   std::ranges::count_if(std::views::iota(0, trials), [&holds](int) { return holds(); })) /
               trials;
    }

    static QByteArray resultsJson(const QByteArray& mode, const QByteArray& unit, const QByteArray& data)
    {
        return QByteArray(
                   "[{'jmhVersion': '1.37', 'benchmark': 'a.Bench.run', 'mode': '" + mode +
                   "', 'threads': 1, 'forks': 2, 'primaryMetric': {'score': 20, 'scoreError': 'NaN', 'scoreUnit': '" +
                   unit + "', " + data +
                   "}, 'secondaryMetrics': {'gc.alloc.rate.norm': {'score': 24, 'scoreError': 0.5, 'scoreUnit': "
                   "'B/op'}}}]")
            .replace('\'', '"');
    }

private Q_SLOTS:
    void noChangeIsSeldomCalledOne()
    {
        QCOMPARE_LT(percentOf(4000, [this] { return ratioFor(1).differs(); }), 5.5);
    }

    void aSuiteWithoutChangeSeldomHasASlowerRow()
    {
        const auto hasSlowerRow = [this] {
            std::vector<TimeRatio> ratios(20);
            std::ranges::generate(ratios, [this] { return ratioFor(1); });
            correctForMany(ratios | std::views::transform([](TimeRatio& each) { return &each; }) |
                           std::ranges::to<std::vector>());
            return std::ranges::contains(ratios, TimeRatio::Verdict::Slower, &TimeRatio::verdict);
        };
        QCOMPARE_LT(percentOf(500, hasSlowerRow), 5);
    }

    void aTenthMoreTimeIsFound()
    {
        QCOMPARE_GE(percentOf(1000, [this] { return ratioFor(1.1).verdict == TimeRatio::Verdict::Slower; }), 95);
    }

    void jsonGivesTheForksInEveryMode_data()
    {
        QTest::addColumn<QByteArray>("unit");
        QTest::addColumn<QByteArray>("data");
        const QByteArray plain = "'rawData': [[9, 11], [29, 31]]";
        QTest::newRow("avgt") << "ns/op"_ba << plain;
        QTest::newRow("thrpt") << "ops/s"_ba << plain;
        QTest::newRow("ss") << "ms/op"_ba << plain;
        QTest::newRow("sample") << "us/op"_ba << "'rawDataHistogram': [[[[8, 1], [11, 2]]], [[[30, 5]]]]"_ba;
    }

    void jsonGivesTheForksInEveryMode()
    {
        QFETCH(const QByteArray, unit);
        QFETCH(const QByteArray, data);
        const LogPtr log = parsed(resultsJson(QTest::currentDataTag(), unit, data));
        QCOMPARE(forkScoresOf(log->benchmarks.at(0)), (std::vector{10.0, 30.0}));
        QCOMPARE(modeText(log->benchmarks.at(0)), QString::fromUtf8(QTest::currentDataTag()));
        QCOMPARE(log->benchmarks.at(0).secondaryResults.at(0).unit, u"B/op"_s);
    }

    void aSuiteNamesItsWinnersAlongTheAxis()
    {
        QByteArray text;
        for (const auto& [method, size, score] :
             {std::tuple("scan", "8", 5.0), std::tuple("scan", "64", 40.0), std::tuple("scan", "512", 300.0),
              std::tuple("hash", "8", 10.0), std::tuple("hash", "64", 10.0), std::tuple("hash", "512", 11.0)})
            text += scoresText(method, {score, score * 1.01, score * 0.99}, "size = "_ba + size);
        const FactPage page = suitePageOf(Suite(runsIn(SuiteRun::of(parsed(text)))), {});
        QVERIFY2(pageAsText(page).contains(u"scan is fastest at size 8, and hash from 64 on"_s),
                 qPrintable(pageAsText(page)));
        QVERIFY(std::ranges::any_of(page.sections,
                                    [](const Section& each) { return std::holds_alternative<Chart>(each.content); }));
    }

    void aDigitThatTheBenchmarkPrintsIsNoPartOfAScore()
    {
        const QByteArray text =
            scoresText("run", {12.5, 13.5}).replace("# Threads", "# Measurement: 1 iterations, 1 s each\n# Threads");
        const LogPtr mended = parsed(QByteArray(text).replace("1: 1", "1: 701"));
        QCOMPARE(forkScoresOf(mended->benchmarks.at(0)), (std::vector{12.5, 13.5}));
        const LogPtr unreadable = parsed(QByteArray(text).replace("1: 12.5", "1: 777.7"));
        QVERIFY(forkScoresOf(unreadable->benchmarks.at(0)).empty() && hasMessage(*unreadable, u"unreadable"_s));
    }
};

const bool isVerdictTestRegistered = registerTest<VerdictTest>();

} // namespace

} // namespace asmheat::test

#include "verdict_test.moc"
