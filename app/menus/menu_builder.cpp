#include "app/menus/menu_builder.h"

#include "core/support/files.h"
#include "core/support/text.h"
#include "widgets/rows/row_view.h"

#include <QApplication>
#include <QIconEngine>
#include <QLayout>
#include <QMenuBar>
#include <QPainter>
#include <QSvgRenderer>
#include <QToolButton>

namespace asmheat {

namespace {

/// A drawing in whatever colour the window's text has when it is painted.
class LineIconEngine : public QIconEngine
{
public:
    explicit LineIconEngine(QByteArray svg)
        : m_svg(std::move(svg))
    {
    }

    QIconEngine* clone() const override { return new LineIconEngine(m_svg); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor color = QApplication::palette().color(QPalette::ButtonText);
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.35 : 0.85);
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", color.name().toLatin1())).render(painter, area);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap pixels(size);
        pixels.fill(Qt::transparent);
        QPainter painter(&pixels);
        paint(&painter, pixels.rect(), mode, state);
        return pixels;
    }

private:
    QByteArray m_svg;
};

} // namespace

MenuBuilder::MenuBuilder(MainWindow& window)
    : QObject(&window)
    , m_window(window)
{
    m_toolBar->setMovable(false);
    m_toolBar->setContentsMargins(6, 0, 6, 3);
    m_toolBar->layout()->setSpacing(5);
    connect(&window.selection(), &Selection::placeChanged, this, &MenuBuilder::stateChanged);
    connect(&window.selection(), &Selection::cursorChanged, this, &MenuBuilder::stateChanged);
    connect(&m_workspace, &Workspace::pageChanged, this, &MenuBuilder::stateChanged);
    connect(&window.session(), &Session::started, this, &MenuBuilder::stateChanged);
    connect(&window.session(), &Session::idle, this, &MenuBuilder::stateChanged);
    connect(this, &MenuBuilder::stateChanged, this, [this] {
        if (RowView* view = m_workspace.currentView(); view != nullptr && view->actions().isEmpty()) {
            view->setContextMenuPolicy(Qt::ActionsContextMenu);
            view->addActions(m_contextActions);
        }
    });
}

QMenu* MenuBuilder::addMenu(const QString& title)
{
    return m_menu = m_window.menuBar()->addMenu(title);
}

QAction* MenuBuilder::add(const QString& text, const QKeySequence& shortcut, std::function<void()> act,
                          Condition canAct)
{
    QAction* action = m_menu->addAction(text, shortcut, this, std::move(act));
    if (canAct)
        enableWhile(action, std::move(canAct));
    return action;
}

QAction* MenuBuilder::addToggle(const QString& text, const QKeySequence& shortcut, bool Preferences::* member)
{
    ViewOptions& options = m_window.options();
    QAction* action =
        m_menu->addAction(text, shortcut, this, [&options, member](bool isOn) { options.set(member, isOn); });
    action->setCheckable(true);
    action->setChecked(options.preferences().*member);
    connect(&options, &ViewOptions::contentChanged, action,
            [&options, action, member] { action->setChecked(options.preferences().*member); });
    return action;
}

void MenuBuilder::enableWhile(QAction* action, Condition canAct) const
{
    connect(this, &MenuBuilder::stateChanged, action,
            [action, canAct = std::move(canAct)] { action->setEnabled(canAct()); });
}

void MenuBuilder::checkWhile(QAction* action, Condition isOn) const
{
    action->setCheckable(true);
    connect(this, &MenuBuilder::stateChanged, action, [action, isOn = std::move(isOn)] { action->setChecked(isOn()); });
}

void MenuBuilder::addButton(QAction* action, QStringView icon, const QString& text, Condition isShown)
{
    const QString name = action->text().remove(u'&');
    action->setIconText(text);
    action->setIcon(QIcon(new LineIconEngine(contentsOf(u":/icons/%1.svg"_s.arg(icon)))));
    action->setIconVisibleInMenu(false);
    action->setToolTip(dotted({name, action->shortcut().toString(QKeySequence::NativeText)}));
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(text.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    button->setIconSize({16, 16});
    button->setFocusPolicy(Qt::NoFocus);
    button->setAccessibleName(name);
    QAction* slot = m_toolBar->addWidget(button);
    button->setAutoRaise(true);
    if (!isShown)
        return;
    connect(this, &MenuBuilder::stateChanged, button, [action, button, slot, isShown = std::move(isShown)] {
        slot->setVisible(isShown());
        // Showing a button's slot enables it, whatever its own action says.
        button->setEnabled(action->isEnabled());
    });
}

} // namespace asmheat
