#pragma once

#include <functional>

class QWidget;

namespace asmheat {

/// For what the heat of a new window need not wait for. Where the window is on show already, it is done at once.
void afterFirstFrame(QWidget& widget, std::function<void()> work);

} // namespace asmheat
