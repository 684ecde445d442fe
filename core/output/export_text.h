#pragma once

#include "core/pages/export_content.h"

#include <QString>

namespace asmheat {

QString reportAsText(const Report& report);

/// GitHub's flavour. Rows are in fenced blocks, and all other text is escaped.
QString reportAsMarkdown(const Report& report);

} // namespace asmheat
