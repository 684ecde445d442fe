#pragma once

#include "core/model/profile.h"
#include "core/read/jmh/line_cursor.h"

namespace asmheat {

/// The rows below the banner at the cursor, up to and including the totals.
SummaryTable parseTable(LineCursor& cursor, Profile& profile);

} // namespace asmheat
