// asmheat itself, but it ends once a listing has been painted.

#include "app/commands/program.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/common/fact_page_view.h"

#include <QCoreApplication>
#include <QEvent>
#include <QTextStream>

namespace asmheat::bench {

namespace {

class Watcher : public QObject
{
public:
    using QObject::QObject;

    void start() { parent()->installEventFilter(this); }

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
    /// The frame is on its way to the screen.
    void customEvent(QEvent* /*event*/) override
    {
        QTextStream(stdout) << '\n';
        std::_Exit(0);
    }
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
