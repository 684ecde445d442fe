#pragma once

#include "core/pages/export_content.h"
#include "widgets/paint/appearance.h"

namespace asmheat {

/// One page that needs nothing else and has no script. It follows the reader's colour scheme, and prints light.
QByteArray htmlOf(const Report& report, const Look& onLight, const Look& onDark, const Look& onPaper);

} // namespace asmheat
