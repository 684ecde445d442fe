#pragma once

#include "core/model/report.h"
#include "core/read/jmh/line_cursor.h"

namespace asmheat {

/// Appends the region whose banner the cursor is on to `report`, and leaves the cursor below its total.
void parseRegion(LineCursor& cursor, int rank, Report& report);

/// Appends a listing that has no banner. The cursor is on its first instruction, and its header lines, if any,
/// begin at `header`.
void parseBareListing(LineCursor& cursor, LineCursor::Mark header, Report& report);

} // namespace asmheat
