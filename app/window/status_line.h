#pragma once

class QStatusBar;

namespace asmheat {

class MainWindow;

/// The bottom of the window: the selection's sums, the state of the log, and the progress of loading.
QStatusBar* makeStatusLine(MainWindow& window);

} // namespace asmheat
