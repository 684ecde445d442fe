#include "widgets/common/job.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <future>

namespace asmheat {

namespace {

/// A call for another thread, to be dropped once the job is cancelled. Qt's queues order its making before its running
/// too, but the thread sanitizer cannot see into them, as it can into a future.
auto sealed(const std::stop_token& token, std::function<void()> call)
{
    std::promise<std::pair<std::stop_token, std::function<void()>>> parcel;
    parcel.set_value({token, std::move(call)});
    return [opened = parcel.get_future().share()] {
        if (!opened.get().first.stop_requested())
            opened.get().second();
    };
}

} // namespace

void Job::Handle::post(std::function<void()> call) const
{
    if (!isCancelled())
        QMetaObject::invokeMethod(qApp, sealed(token, std::move(call)), Qt::QueuedConnection);
}

void Job::run(std::function<void(const Handle&)> work)
{
    cancel();
    m_source = {};
    const std::stop_token token = m_source.get_token();
    QThreadPool::globalInstance()->start(sealed(token, [token, work = std::move(work)] { work({token}); }));
}

} // namespace asmheat
