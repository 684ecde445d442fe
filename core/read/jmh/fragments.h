#pragma once

#include "core/model/log.h"
#include "core/read/jmh/line_cursor.h"

#include <span>

// A fragment is a selection from a log that lacks its benchmark's header.

namespace asmheat {

/// Takes a fragment's score, mode and parameters from the final table, on whose header `table` stands. That needs a
/// name that JMH printed: a table below a snippet without one may be of any run.
void completeFragment(Benchmark& fragment, bool hasPrintedName, LineCursor table,
                      std::span<const std::string_view> parameterNames);

/// A fragment's listings make a fork that never ran, and must not be counted against the reports. They join those.
void detachBareListings(Benchmark& fragment, std::vector<Report>& reports);

/// Whether the next instruction has its whole start. Above one, a line that lacks it is where a selection began.
bool isAboveWholeInstruction(LineCursor cursor);

/// Whether the listing at the cursor has heat among its first lines.
bool showsHeatSoon(LineCursor cursor);

} // namespace asmheat
