#pragma once

#include "widgets/export/picture.h"

namespace asmheat {

/// Its text stays text, and keeps its width in whatever font the reader has.
QByteArray svgOf(const Picture& picture, const QString& title, const Appearance& appearance);

} // namespace asmheat
