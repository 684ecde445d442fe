#pragma once

class QAction;

namespace asmheat {

class MainWindow;
class MenuBuilder;

/// Gives the window its actions, in menus and in a toolbar, and keeps each enabled only while it can act.
void addMenus(MainWindow& window);

/// Its actions mirror the user's preferences. Returns the one that shows the source.
QAction* addViewMenu(MenuBuilder& menus, MainWindow& window);

/// It hands what the tab in front has to offer to the dialog or the clipboard. Returns the dialog's action.
QAction* addExportMenu(MenuBuilder& menus, MainWindow& window);

/// Offers what the selection can be compared with: a file, other logs, and its other forks and benchmarks.
void chooseComparison(MainWindow& window);

} // namespace asmheat
