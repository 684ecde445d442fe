#pragma once

#include "core/rows/comparison_sheet.h"

#include <QStringList>

namespace asmheat {

// What a reader who has never used asmheat needs to know. Each explains only what its rows show.

QString legendOf(const RowTable& table);
QStringList legendOf(const ComparisonSheet& sheet);

/// What the table's columns mean.
QString describeColumns(const RowTable& table);

} // namespace asmheat
