#pragma once

#include "core/rows/row_table.h"

#include <QStringList>

namespace asmheat {

/// The columns' titles, and then the rows as aligned plain text with their arrows.
QStringList rowsAsLines(const RowTable& table, IndexRange rows, std::initializer_list<ColumnStyle> omitted = {});

/// For the clipboard: without the titles and the sums of blocks.
QString rowsAsText(const RowTable& table, IndexRange rows);

} // namespace asmheat
