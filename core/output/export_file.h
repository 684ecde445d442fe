#pragma once

#include "core/support/error.h"

#include <QStringList>

namespace asmheat {

/// Writes an export. It never replaces one of its `inputs`, nor any other log, saved file or notes file.
Result<void> writeExport(const QString& path, const QByteArray& bytes, const QStringList& inputs);

} // namespace asmheat
