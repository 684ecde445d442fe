#include "widgets/common/first_frame.h"

#include <QEvent>
#include <QWidget>
#include <QWindow>

namespace asmheat {

namespace {

class FrameWatcher : public QObject
{
public:
    FrameWatcher(QWidget& widget, std::function<void()> work)
        : QObject(&widget)
        , m_work(std::move(work))
    {
        widget.window()->installEventFilter(this);
    }

    bool eventFilter(QObject* window, QEvent* event) override
    {
        if (event->type() == QEvent::Paint) {
            window->removeEventFilter(this);
            QMetaObject::invokeMethod(parent(), std::move(m_work), Qt::QueuedConnection);
            deleteLater();
        }
        return false;
    }

private:
    std::function<void()> m_work;
};

} // namespace

void afterFirstFrame(QWidget& widget, std::function<void()> work)
{
    if (const QWindow* window = widget.window()->windowHandle(); window != nullptr && window->isExposed())
        work();
    else
        new FrameWatcher(widget, std::move(work));
}

} // namespace asmheat
