#pragma once

#include "core/rows/row.h"

#include <functional>
#include <set>

namespace asmheat {

class RowTable;

/// How a front end draws a column, which is all that it knows of it. Columns stand in this order. A table has exactly
/// one each of `Arrows`, `RowAddress`, `Label` and `Instruction`, and any number of the others.
enum class ColumnStyle : std::uint8_t { HeatFigure, Figure, Arrows, RowAddress, Label, Instruction, Tag, Prose };

struct Column
{
    ColumnStyle style = ColumnStyle::Prose;
    QString title;
    /// What its tooltip says.
    QString help;
    /// In characters. Zero leaves the column out.
    int width = 0;
    /// It widens to its cells, up to this many characters.
    int widest = 0;
    /// The room after it on screen, in paddings.
    double gap = 2;
    /// It follows each figure in plain text, where no title may be in sight.
    QString suffix;
    /// For the row of an instruction.
    std::function<RowCell(const Listing& listing, int instruction, int row)> cell;
};

/// Columns that are shown or left out together.
struct ColumnGroup
{
    /// As in `export --columns`. Empty for those that are always shown.
    QStringView name;
    /// Of its switch in the export dialog.
    QStringView label;
    std::vector<Column> (*columnsIn)(const RowTable& table) = nullptr;
    bool isExportedByDefault = true;
    /// It is left out where the instructions would otherwise be cut.
    bool givesWay = false;
};

std::span<const ColumnGroup> columnGroups();
using HiddenColumns = std::set<const ColumnGroup*>;
HiddenColumns hiddenInExports();

/// A table's columns, from left to right.
struct Columns
{
    IndexRange of(ColumnStyle style) const;
    /// The first of that style.
    int indexOf(ColumnStyle style) const { return of(style).begin; }
    const Column& operator[](ColumnStyle style) const { return all[indexOf(style)]; }

    std::vector<Column> all;
    int lanes = 0;
    bool isNarrow = false;
};

} // namespace asmheat
