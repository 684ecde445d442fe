#pragma once

#include <QByteArray>

namespace asmheat {

/// Removes, in place, what terminals, build tools, mail and source files put around the lines of a log: colours, and a
/// prefix such as `[info] `, `> ` or a time stamp. Line numbers stay as they are.
void unwrap(QByteArray& text);

/// HotSpot's own log switches between its threads in the middle of a method. This puts each thread's text together.
void separateWriters(QByteArray& text);

} // namespace asmheat
