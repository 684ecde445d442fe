#pragma once

#include "core/support/progress.h"

#include <QCoreApplication>
#include <QMetaObject>
#include <QThreadPool>
#include <Qt>

#include <stop_token>

namespace asmheat {

/// Runs work off the GUI thread. Starting again, cancelling or destroying the job drops what the earlier work
/// delivers, so a receiver that owns its job never sees a stale result and is never called after its end.
class Job
{
public:
    /// The work's link back to the GUI thread.
    class Handle
    {
    public:
        explicit Handle(std::stop_token token)
            : m_token(std::move(token))
        {
        }

        bool isCancelled() const { return m_token.stop_requested(); }

        /// For work that only needs to know when to give up.
        Progress progress() const
        {
            return [token = m_token](double) { return !token.stop_requested(); };
        }

        void post(std::invocable auto call) const
        {
            if (isCancelled())
                return;
            auto guarded = [token = m_token, call = std::move(call)]() mutable {
                if (!token.stop_requested())
                    call();
            };
            QMetaObject::invokeMethod(QCoreApplication::instance(), std::move(guarded), Qt::QueuedConnection);
        }

    private:
        std::stop_token m_token;
    };

    Job() = default;
    Q_DISABLE_COPY_MOVE(Job)
    ~Job() { cancel(); }

    void cancel() { m_source.request_stop(); }

    /// `work` takes a `Handle`, and must own all that it reads. `done` gets its result on the GUI thread.
    template<typename Work, typename Done>
    void start(Work work, Done done)
    {
        cancel();
        m_source = {};
        QThreadPool::globalInstance()->start(
            [handle = Handle(m_source.get_token()), work = std::move(work), done = std::move(done)]() mutable {
                if (!handle.isCancelled())
                    handle.post([result = work(handle), done = std::move(done)]() mutable { done(std::move(result)); });
            });
    }

private:
    std::stop_source m_source;
};

} // namespace asmheat
