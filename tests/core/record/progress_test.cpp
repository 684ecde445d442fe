#include "core/record/console_follower.h"
#include "tests/support/registry.h"

#include <QTest>

using namespace Qt::StringLiterals;

namespace asmheat::test {

namespace {

class ProgressTest : public QObject
{
    Q_OBJECT

    static void feed(ConsoleFollower& follower, const QByteArray& text)
    {
        for (const auto lines = text.split('\n'); const QByteArray& line : lines)
            follower.read(QByteArrayView(line));
    }

private Q_SLOTS:
    void aSingleForkAdvancesWithEachIteration()
    {
        ConsoleFollower follower;
        feed(follower,
             "# Warmup: 1 iterations, 2 s each\n# Measurement: 4 iterations, 500 ms each\n# Benchmark: a.A.run\n"
             "# Run progress: 0.00% complete, ETA 00:00:04\n# Fork: 1 of 1\n# Warmup Iteration   1: 9.0 ns/op\n");
        QCOMPARE(follower.progress().done, 0.5);
        QCOMPARE(describeProgress(follower.progress()),
                 u"A.run · fork 1 of 1 · warm-up iteration 1 of 1: 9.0 ns/op · about 0:02 left"_s);
        feed(follower, "Iteration   1: 8.0 ns/op\nIteration   2: 8.0 ns/op\n");
        QCOMPARE(follower.progress().done, 0.75);
        feed(follower, "Iteration   3: 8.0 ns/op\nIteration   4: 7.0 ns/op\n");
        QCOMPARE(follower.progress().done, 1);
        QCOMPARE(describeProgress(follower.progress()), u"A.run · fork 1 of 1 · iteration 4 of 4: 7.0 ns/op"_s);
    }
};

const bool isProgressTestRegistered = registerTest<ProgressTest>();

} // namespace

} // namespace asmheat::test

#include "progress_test.moc"
