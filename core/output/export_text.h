#pragma once

#include "core/pages/export_content.h"

namespace asmheat {

QString contentAsText(const ExportContent& content);

/// GitHub's flavour. Rows are in fenced blocks, and all other text is escaped.
QString contentAsMarkdown(const ExportContent& content);

} // namespace asmheat
