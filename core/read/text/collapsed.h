#pragma once

#include <QByteArray>

namespace asmheat {

/// Restores the line breaks of logs that a web page collapsed into one line, and says whether there were any.
///
/// Each lost break left a single blank behind, so this only overwrites blanks: the text keeps its size and place.
/// The heat columns stay squeezed; `HeatColumns` sorts those out.
bool restoreLineBreaks(QByteArray& text);

} // namespace asmheat
