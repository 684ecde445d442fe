#pragma once

#include "core/support/error.h"
#include "core/support/progress.h"

#include <QByteArray>

namespace asmheat {

/// Unpacks gzip, xz, zstd or bzip2, and passes anything else through. It stops once it has `enough` bytes.
/// An archive that was cut short gives what it has.
Result<QByteArray> decompressed(QByteArray bytes, qint64 enough, const Progress& progress = ignoreProgress);

} // namespace asmheat
