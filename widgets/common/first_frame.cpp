#include "widgets/common/first_frame.h"

#include <QEvent>
#include <QWidget>
#include <QWindow>

namespace asmheat {

namespace {

/// A child of its window, until that has been painted.
class FrameWatcher : public QObject
{
    Q_OBJECT

public:
    explicit FrameWatcher(QWidget& window)
        : QObject(&window)
    {
        window.installEventFilter(this);
    }

    bool eventFilter(QObject* window, QEvent* event) override
    {
        if (event->type() == QEvent::Paint) {
            window->removeEventFilter(this);
            QMetaObject::invokeMethod(this, &FrameWatcher::finish, Qt::QueuedConnection);
        }
        return false;
    }

Q_SIGNALS:
    void painted();

private:
    void finish()
    {
        setParent(nullptr);
        deleteLater();
        Q_EMIT painted();
    }
};

} // namespace

void afterFirstFrame(QWidget& widget, std::function<void()> work)
{
    QWidget& window = *widget.window();
    const auto* watcher = window.findChild<FrameWatcher*>(Qt::FindDirectChildrenOnly);
    if (watcher == nullptr && window.windowHandle() != nullptr && window.windowHandle()->isExposed())
        work();
    else
        QObject::connect(watcher ? watcher : new FrameWatcher(window), &FrameWatcher::painted, &widget,
                         std::move(work));
}

} // namespace asmheat

#include "first_frame.moc"
