#pragma once

#include "core/pages/export_content.h"
#include "widgets/paint/appearance.h"

namespace asmheat {

/// One page that needs nothing else and has no script. It follows the reader's colour scheme, and prints light.
QByteArray htmlOf(const ExportContent& content, const Appearance& onLight, const Appearance& onDark,
                  const Appearance& onPaper);

} // namespace asmheat
