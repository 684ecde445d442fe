#pragma once

#include "core/model/report.h"
#include "core/read/jmh/line_cursor.h"

namespace asmheat {

/// Whether a perfasm report, or a fragment of one, can begin with this trimmed line.
bool beginsReport(std::string_view line);

/// Reads one fork's report, and leaves the cursor on the first line of whatever follows it.
Report parseReport(LineCursor& cursor);

} // namespace asmheat
