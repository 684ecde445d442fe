#include "core/compare/shapes.h"
#include "core/profile/listing.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/common/job.h"

#include <QThread>
#include <QThreadPool>

namespace asmheat::test {

namespace {

class JobTest : public QObject
{
    Q_OBJECT

    static void finishAll()
    {
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
    }

private Q_SLOTS:
    void onlyTheLatestResultArrives()
    {
        std::vector<int> arrived;
        Job job;
        for (int round = 0; round < 200; ++round)
            job.start([round](const Job::Handle&) { return round; },
                      [&arrived](int result) { arrived.push_back(QThread::isMainThread() ? result : -1); });
        finishAll();
        QCOMPARE(arrived, std::vector{199});
    }

    void aResultThatWaitsIsDroppedWithItsJob()
    {
        bool hasArrived = false;
        auto job = std::make_unique<Job>();
        job->start([](const Job::Handle&) { return true; }, [&hasArrived](bool result) { hasArrived = result; });
        QThreadPool::globalInstance()->waitForDone();
        job.reset();
        finishAll();
        QVERIFY(!hasArrived);
    }

    void jobsShareOneAnalysisThatEndsWithItsLog()
    {
        LogPtr log = parsed(contentsOf(fixturePath(u"multi-bench-param-fork.log"_s)));
        const std::weak_ptr<const Log> watched = log;
        std::set<const void*> results;
        std::array<Job, 8> jobs;
        const auto work = [log = std::move(log)](const Job::Handle&) {
            return std::array<const void*, 2>{&shapesOf(log, 0), &firstListing(log)->idioms()};
        };
        for (Job& job : jobs)
            job.start(work, [&results](const auto& found) { results.insert(found.begin(), found.end()); });
        finishAll();
        QCOMPARE(results.size(), 2);
        QCOMPARE(watched.use_count(), 1);
    }
};

const bool isJobTestRegistered = registerTest<JobTest>();

} // namespace

} // namespace asmheat::test

#include "job_test.moc"
