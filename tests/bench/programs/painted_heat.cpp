// asmheat itself, but it ends once a listing has been painted, and prints the longest time that it did not answer.

#include "app/commands/program.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/common/fact_page_view.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QEvent>
#include <QTextStream>

namespace asmheat::bench {

namespace {

class Watcher : public QObject
{
public:
    using QObject::QObject;

    void start()
    {
        parent()->installEventFilter(this);
        startTimer(5, Qt::PreciseTimer);
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::Paint)
            return false;
        // A log with findings may reach its Overview before its listing is ever painted.
        const auto* listing = qobject_cast<ListingView*>(watched->parent());
        const auto* page = qobject_cast<FactPageView*>(watched->parent());
        if ((listing != nullptr && listing->rowCount() > 0) || (page != nullptr && !page->page().sections.empty()))
            QCoreApplication::postEvent(this, new QEvent(QEvent::User), Qt::HighEventPriority);
        return false;
    }

protected:
    void timerEvent(QTimerEvent* /*event*/) override { notePause(); }

    /// The frame is on its way to the screen.
    void customEvent(QEvent* /*event*/) override
    {
        notePause();
        QTextStream(stdout) << m_longestPause << Qt::endl;
        std::_Exit(0);
    }

private:
    void notePause()
    {
        m_longestPause = std::max(m_longestPause, m_pause.isValid() ? m_pause.elapsed() : 0);
        m_pause.start();
    }

    QElapsedTimer m_pause;
    qint64 m_longestPause = 0;
};

void watch()
{
    auto* watcher = new Watcher(QCoreApplication::instance());
    QMetaObject::invokeMethod(watcher, &Watcher::start, Qt::QueuedConnection);
}

} // namespace

} // namespace asmheat::bench

int main(int argc, char** argv)
{
    qAddPreRoutine(asmheat::bench::watch);
    return asmheat::runProgram(argc, argv);
}
