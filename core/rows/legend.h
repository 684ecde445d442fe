#pragma once

#include "core/rows/comparison_sheet.h"

#include <QStringList>

namespace asmheat {

// What a reader who has never used asmheat needs to know. Each explains only what its rows show.

QString legendOf(const RowTable& table);
QStringList legendOf(const ComparisonSheet& sheet);
/// The part that is about what only a picture has.
QString pictureKeyOf(const ComparisonSheet& sheet);
/// What the column of each block's change means. Empty where there is none.
QString describeDelta(const ComparisonSheet& sheet);

/// What the table's columns mean.
QString describeColumns(const RowTable& table);

} // namespace asmheat
