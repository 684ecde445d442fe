#include "widgets/common/suite_work.h"

#include "core/pages/suite_page.h"

#include <QElapsedTimer>

namespace asmheat {

void workOutSuite(Job& job, std::vector<SuiteRun> runs, std::function<void(FactPage)> show)
{
    job.run([runs = std::move(runs), show = std::move(show)](const Job::Handle& handle) {
        constexpr int pauseMilliseconds = 500;
        const Suite suite(runs);
        RowReasons reasons;
        QElapsedTimer sinceShown;
        const auto post = [&] {
            handle.post([show, page = suitePageOf(suite, reasons)] { show(page); });
            sinceShown.start();
        };
        post();
        bool hasNews = false;
        for (int index = 0; index < countOf(suite.rows) && !handle.isCancelled(); ++index) {
            hasNews = !(reasons[index] = reasonOfRow(suite.rows[index])).isEmpty() || hasNews;
            if (sinceShown.hasExpired(pauseMilliseconds) && std::exchange(hasNews, false))
                post();
        }
        if (hasNews)
            post();
    });
}

} // namespace asmheat
