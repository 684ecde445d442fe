#pragma once

#include <QStringList>

namespace asmheat {

/// Its tokens, written so that comments, layout and the order of methods make no difference. That of fields does.
QString normalisedSource(const QStringList& lines);

} // namespace asmheat
