#pragma once

#include "core/model/profile.h"
#include "core/read/jmh/line_cursor.h"

namespace asmheat {

/// Appends the region whose banner the cursor is on to `profile`, and leaves the cursor below its total.
void parseRegion(LineCursor& cursor, int rank, Profile& profile);

/// Appends a listing that has no banner. The cursor is on its first instruction, and its header lines, if any,
/// begin at `header`.
void parseBareListing(LineCursor& cursor, LineCursor::Mark header, Profile& profile);

} // namespace asmheat
