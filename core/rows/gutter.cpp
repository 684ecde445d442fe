#include "core/rows/gutter.h"

namespace asmheat {

LanePiece pieceOf(const RowTable& table, int lane, IndexRange rows)
{
    using Line = LanePiece::Line;
    LanePiece piece;
    for (const ArrowBundle& bundle : table.bundlesIn(lane, rows)) {
        const bool goesUp = bundle.top() < rows.begin;
        const bool goesDown = bundle.bottom() >= rows.end;
        if (!goesUp && !goesDown && rows.size() > 1)
            continue;
        const Line belowTarget = bundle.sources.back().isBackEdge ? Line::Loop : Line::Jump;
        if (goesUp)
            piece.up = bundle.target < rows.begin ? belowTarget : Line::Jump;
        if (goesDown)
            piece.down = bundle.target < rows.end ? belowTarget : Line::Jump;
        const auto source = std::ranges::lower_bound(bundle.sources, rows.begin, {}, &ArrowBundle::Source::position);
        if (rows.contains(bundle.target)) {
            piece.arm = belowTarget;
            piece.arrives = true;
        } else if (source != bundle.sources.end() && rows.contains(source->position)) {
            piece.arm = source->isBackEdge ? Line::Loop : Line::Jump;
        }
    }
    return piece;
}

} // namespace asmheat
