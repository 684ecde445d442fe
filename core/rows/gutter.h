#pragma once

#include "core/rows/row_table.h"

namespace asmheat {

/// What one lane of the gutter looks like beside a row, for media that draw arrows a row at a time.
struct LanePiece
{
    enum class Line : std::uint8_t { None, Jump, Loop };

    Line up = Line::None;
    Line down = Line::None;
    /// From the lane to the row.
    Line arm = Line::None;
    /// The arm ends in an arrowhead.
    bool arrives = false;
};

/// Several `rows` are taken for one, as a closed fold shows them.
LanePiece pieceOf(const RowTable& table, int lane, IndexRange rows);

} // namespace asmheat
