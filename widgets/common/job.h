#pragma once

#include "core/support/progress.h"

#include <QtClassHelperMacros>

#include <functional>
#include <stop_token>

namespace asmheat {

/// Runs work off the GUI thread. Starting again, cancelling or destroying the job drops what the earlier work
/// delivers, so a receiver that owns its job never sees a stale result and is never called after its end.
class Job
{
public:
    /// The work's link back to the GUI thread.
    struct Handle
    {
        bool isCancelled() const { return token.stop_requested(); }

        /// For work that only needs to know when to give up.
        Progress progress() const
        {
            return [*this](double) { return !isCancelled(); };
        }

        /// Calls it on the GUI thread, unless the job is cancelled first.
        void post(std::function<void()> call) const;

        std::stop_token token;
    };

    Job() = default;
    Q_DISABLE_COPY_MOVE(Job)
    ~Job() { cancel(); }

    void cancel() { m_source.request_stop(); }

    /// `work` takes a `Handle`, and must own all that it reads. `done` gets its result on the GUI thread.
    template<typename Work, typename Done>
    void start(Work work, Done done)
    {
        run([work = std::move(work), done = std::move(done)](const Handle& handle) mutable {
            handle.post([result = work(handle), done = std::move(done)]() mutable { done(std::move(result)); });
        });
    }

    /// For work that posts its result itself, and goes on.
    void run(std::function<void(const Handle&)> work);

private:
    std::stop_source m_source;
};

} // namespace asmheat
