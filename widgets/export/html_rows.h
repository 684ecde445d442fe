#pragma once

#include "core/pages/export_content.h"

namespace asmheat {

inline constexpr int heatSteps = 16;

/// The rows' folds must be followed by what they hide. Each instruction's anchor begins with `prefix`.
QString rowsAsHtml(const RowTable& table, const QString& prefix);
QString rowsAsHtml(const FacingRows& rows);

} // namespace asmheat
