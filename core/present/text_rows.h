#pragma once

#include "core/present/pane.h"

#include <QStringList>

namespace asmheat {

/// The rows as aligned plain text, with their arrows.
QStringList rowsAsLines(const Pane& pane, IndexRange rows, bool withComments);
QString rowsAsText(const Pane& pane, IndexRange rows);

} // namespace asmheat
