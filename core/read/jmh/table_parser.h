#pragma once

#include "core/model/report.h"
#include "core/read/jmh/line_cursor.h"

namespace asmheat {

/// The rows below the banner at the cursor, up to and including the totals.
SummaryTable parseTable(LineCursor& cursor, Report& report);

} // namespace asmheat
