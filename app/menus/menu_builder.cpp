#include "app/menus/menu_builder.h"

#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "widgets/rows/row_view.h"

#include <QApplication>
#include <QIconEngine>
#include <QLayout>
#include <QMenu>
#include <QMenuBar>
#include <QPainter>
#include <QSvgRenderer>
#include <QToolBar>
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
    , m_toolBar(window.addToolBar(tr("Tools")))
{
    m_toolBar->setMovable(false);
    m_toolBar->setContentsMargins(6, 0, 6, 3);
    m_toolBar->layout()->setSpacing(5);
    connect(&window.selection(), &Selection::placeChanged, this, &MenuBuilder::refresh);
    connect(&window.selection(), &Selection::cursorChanged, this, &MenuBuilder::refresh);
    connect(&window.workspace(), &Workspace::pageChanged, this, &MenuBuilder::refresh);
    connect(&window.session(), &Session::started, this, &MenuBuilder::refresh);
    connect(&window.session(), &Session::idle, this, &MenuBuilder::refresh);
}

QMenu* MenuBuilder::addMenu(const QString& title)
{
    return m_window.menuBar()->addMenu(title);
}

QAction* MenuBuilder::add(QMenu* menu, const QString& text, const QKeySequence& shortcut, std::function<void()> act,
                          Condition canAct)
{
    QAction* action = menu->addAction(text, shortcut, this, std::move(act));
    if (canAct)
        enableWhile(action, std::move(canAct));
    return action;
}

void MenuBuilder::enableWhile(QAction* action, Condition canAct)
{
    m_enabling.emplace_back(action, std::move(canAct));
}

void MenuBuilder::checkWhile(QAction* action, Condition isOn)
{
    action->setCheckable(true);
    m_checking.emplace_back(action, std::move(isOn));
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
    if (isShown)
        m_showing.emplace_back(slot, std::move(isShown));
}

void MenuBuilder::addToContextMenus(QAction* action)
{
    m_contextActions << action;
}

MenuBuilder::Condition MenuBuilder::hasLog() const
{
    return [this] { return m_window.selection().place().log != nullptr; };
}

MenuBuilder::Condition MenuBuilder::hasRows() const
{
    return [this] { return hasLog()() && m_window.workspace().currentView(); };
}

MenuBuilder::Condition MenuBuilder::isComparing() const
{
    return [this] { return m_window.workspace().currentComparison() != nullptr; };
}

void MenuBuilder::refresh()
{
    for (const auto& [action, canAct] : m_enabling)
        action->setEnabled(canAct());
    for (const auto& [action, isOn] : m_checking)
        action->setChecked(isOn());
    for (const auto& [slot, isShown] : m_showing) {
        slot->setVisible(isShown());
        // Showing a button's slot enables it, whatever its own action says.
        auto* button = qobject_cast<QToolButton*>(m_toolBar->widgetForAction(slot));
        button->setEnabled(button->defaultAction()->isEnabled());
    }
    if (RowView* view = m_window.workspace().currentView(); view != nullptr && view->actions().isEmpty()) {
        view->setContextMenuPolicy(Qt::ActionsContextMenu);
        view->addActions(m_contextActions);
    }
    Q_EMIT refreshed();
}

} // namespace asmheat
