#include "widgets/common/job.h"

#include <QCoreApplication>
#include <QEvent>
#include <QThreadPool>

#include <atomic>

namespace asmheat {

namespace {

/// A call on its way to another thread. Qt's queues order its sending before its running too, but the thread
/// sanitizer cannot see into them.
class Parcel
{
public:
    void seal(std::stop_token token, std::move_only_function<void()> call)
    {
        m_token = std::move(token);
        m_call = std::move(call);
        m_isSealed.store(true, std::memory_order_release);
    }

    void open()
    {
        if (m_isSealed.load(std::memory_order_acquire) && !m_token.stop_requested())
            m_call();
    }

private:
    std::stop_token m_token;
    std::move_only_function<void()> m_call;
    std::atomic<bool> m_isSealed;
};

class Task : public QRunnable, public Parcel
{
public:
    void run() override { open(); }
};

class Delivery : public QEvent, public Parcel
{
public:
    Delivery()
        : QEvent(User)
    {
    }
};

class Mailbox : public QObject
{
protected:
    void customEvent(QEvent* event) override { static_cast<Delivery*>(event)->open(); }
};

/// It lives on the thread that first asks for it, and outlasts any work that is still running at the end.
Mailbox* mailbox()
{
    static auto* const box = new Mailbox;
    return box;
}

} // namespace

void Job::Handle::post(std::move_only_function<void()> call) const
{
    if (isCancelled())
        return;
    auto* delivery = new Delivery;
    delivery->seal(m_token, std::move(call));
    QCoreApplication::postEvent(mailbox(), delivery);
}

void Job::run(std::move_only_function<void(const Handle&)> work)
{
    cancel();
    m_source = {};
    mailbox();
    const std::stop_token token = m_source.get_token();
    auto* task = new Task;
    task->seal(token, [token, work = std::move(work)]() mutable { work(Handle(token)); });
    QThreadPool::globalInstance()->start(task);
}

} // namespace asmheat
