#pragma once

namespace asmheat {

class MainWindow;

/// Gives the window its actions, in menus and in a toolbar, and keeps each enabled only while it can act.
void addMenus(MainWindow& window);

} // namespace asmheat
