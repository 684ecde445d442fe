#pragma once

#include "core/present/pane.h"

namespace asmheat {

/// The rows as aligned plain text, with their arrows.
QString rowsAsText(const Pane& pane, IndexRange rows);

} // namespace asmheat
