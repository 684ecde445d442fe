#pragma once

#include <functional>

class QWidget;

namespace asmheat {

/// For what the heat of a new window need not wait for. It is done in the order of asking, and at once where the
/// window has been on show already.
void afterFirstFrame(QWidget& widget, std::function<void()> work);

} // namespace asmheat
