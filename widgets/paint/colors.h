#pragma once

#include <QColor>

namespace asmheat {

/// `share` of the way from one colour to the other.
QColor mixed(const QColor& from, const QColor& to, double share);

/// As WCAG defines it, from 1 to 21.
double contrast(const QColor& one, const QColor& other);

bool isDarkColor(const QColor& color);

/// `color`, made lighter or darker until it is easy to read on `background`.
QColor legibleOn(const QColor& color, const QColor& background);

/// Black or white, whichever reads better on `background`.
QColor inkOn(const QColor& background);

/// Mixed into the ground of what the user should notice.
inline constexpr QColor warningColor(0xf0, 0xb0, 0x10);

} // namespace asmheat
