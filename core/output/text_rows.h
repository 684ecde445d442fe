#pragma once

#include "core/rows/row_table.h"

#include <QStringList>

namespace asmheat {

/// The columns' titles, and then the rows as aligned plain text with their arrows. Only those of the table's columns
/// that are among `shown` appear.
QStringList rowsAsLines(const RowTable& table, IndexRange rows, const ShownColumns& shown);

/// For the clipboard: without the titles and the sums of blocks.
QString rowsAsText(const RowTable& table, IndexRange rows);

} // namespace asmheat
