#pragma once

#include <QKeySequence>
#include <QObject>

#include <functional>

class QAction;
class QMenu;
class QToolBar;

namespace asmheat {

class MainWindow;

/// Adds actions to a window, and keeps each enabled only while it can act.
class MenuBuilder : public QObject
{
    Q_OBJECT

public:
    using Condition = std::function<bool()>;

    explicit MenuBuilder(MainWindow& window);

    QToolBar& toolBar() const { return *m_toolBar; }

    QMenu* addMenu(const QString& title);
    QAction* add(QMenu* menu, const QString& text, const QKeySequence& shortcut, std::function<void()> act,
                 Condition canAct = {});
    void enableWhile(QAction* action, Condition canAct);
    void checkWhile(QAction* action, Condition isOn);
    /// With a condition, the buttons are there only while it holds. `text` is for where the menu's is too long.
    /// Without a text, it shows only its icon.
    void addButton(QAction* action, QStringView icon, const QString& text = {}, Condition isShown = {});
    /// Offers the action in the context menu of every view of rows.
    void addToContextMenus(QAction* action);

    Condition hasLog() const;
    Condition hasRows() const;
    Condition isComparing() const;

    void refresh();

Q_SIGNALS:
    void refreshed();

private:
    MainWindow& m_window;
    QToolBar* m_toolBar;
    std::vector<std::pair<QAction*, Condition>> m_enabling;
    std::vector<std::pair<QAction*, Condition>> m_checking;
    std::vector<std::pair<QAction*, Condition>> m_showing;
    QList<QAction*> m_contextActions;
};

} // namespace asmheat
