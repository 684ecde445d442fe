#pragma once

#include <QIcon>

namespace asmheat {

/// One of the drawings in `resources/icons`, in whatever colour the window's text has when it is painted.
QIcon lineIcon(QStringView name);

} // namespace asmheat
