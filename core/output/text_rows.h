#pragma once

#include "core/rows/row_table.h"

#include <QStringList>

namespace asmheat {

/// The columns' titles, and then the rows as aligned plain text with their arrows. Only those of the pane's columns
/// that are among `shown` appear.
QStringList rowsAsLines(const Pane& pane, IndexRange rows, const ShownColumns& shown);

/// For the clipboard: without the titles and the sums of blocks.
QString rowsAsText(const Pane& pane, IndexRange rows);

} // namespace asmheat
