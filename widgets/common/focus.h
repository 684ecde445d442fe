#pragma once

#include <QWidget>

#include <functional>

namespace asmheat {

/// Makes `setFocus` on the container reach one of its widgets. As a focus proxy, that widget would make Tab skip all
/// that come before it.
void passFocus(QWidget& container, std::function<QWidget*()> target);
void passFocus(QWidget& container, QWidget* target);

bool holdsFocus(const QWidget& container);

/// Outlines a view until it loses the focus. Views have no frame, so nothing else shows that Tab has reached one.
void outlineWhileFocused(QWidget& view);

} // namespace asmheat
