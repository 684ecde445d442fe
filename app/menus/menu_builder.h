#pragma once

#include "app/window/main_window.h"
#include "app/window/workspace.h"

#include <QToolBar>

namespace asmheat {

/// Adds menus to a window and actions to the latest of them, and keeps each enabled only while it can act.
class MenuBuilder : public QObject
{
    Q_OBJECT

public:
    using Condition = std::function<bool()>;

    explicit MenuBuilder(MainWindow& window);

    QMenu* addMenu(const QString& title);
    QAction* add(const QString& text, const QKeySequence& shortcut, std::function<void()> act, Condition canAct = {});
    QAction* addToggle(const QString& text, const QKeySequence& shortcut, bool Preferences::* member);
    void enableWhile(QAction* action, Condition canAct) const;
    void checkWhile(QAction* action, Condition isOn) const;
    /// With a condition, the buttons are there only while it holds. `text` is for where the menu's is too long.
    /// Without a text, it shows only its icon.
    void addButton(QAction* action, QStringView icon, const QString& text = {}, Condition isShown = {});
    /// Offers the action in the context menu of every view of rows.
    void addToContextMenus(QAction* action) { m_contextActions << action; }

    const Condition hasLog = [this] { return m_window.selection().place().log != nullptr; };

Q_SIGNALS:
    /// The conditions are asked again, in the order in which they were given.
    void stateChanged();

protected:
    MainWindow& m_window;
    Workspace& m_workspace = m_window.workspace();
    QToolBar* m_toolBar = m_window.addToolBar(tr("Tools"));

private:
    QMenu* m_menu = nullptr;
    QList<QAction*> m_contextActions;
};

} // namespace asmheat
