#include "widgets/common/focus.h"

#include <QEvent>
#include <QPainter>

namespace asmheat {

namespace {

class FocusPasser : public QObject
{
public:
    FocusPasser(QWidget& container, std::function<QWidget*()> target)
        : QObject(&container)
        , m_target(std::move(target))
    {
        container.installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::FocusIn)
            m_target()->setFocus();
        return false;
    }

private:
    std::function<QWidget*()> m_target;
};

/// It belongs to the window, since a scroll area keeps its bars above its other children.
class Outline : public QWidget
{
public:
    explicit Outline(QWidget& view)
        : QWidget(view.window())
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        view.installEventFilter(this);
        cover(view);
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::Resize || event->type() == QEvent::Move)
            cover(*static_cast<QWidget*>(watched));
        else if (event->type() == QEvent::FocusOut)
            deleteLater();
        return false;
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setPen(QPen(palette().accent(), 4));
        painter.drawRect(rect());
    }

private:
    void cover(const QWidget& view) { setGeometry({view.mapTo(parentWidget(), QPoint()), view.size()}); }
};

} // namespace

void passFocus(QWidget& container, std::function<QWidget*()> target)
{
    new FocusPasser(container, std::move(target));
}

void passFocus(QWidget& container, QWidget* target)
{
    passFocus(container, [target] { return target; });
}

bool holdsFocus(const QWidget& container)
{
    return container.isAncestorOf(container.window()->focusWidget());
}

void outlineWhileFocused(QWidget& view)
{
    (new Outline(view))->show();
}

} // namespace asmheat
