#pragma once

#include "core/support/error.h"
#include "core/support/progress.h"

#include <QByteArray>

namespace asmheat {

struct FileText
{
    QByteArray bytes;
    /// Why it may not be all that the file held.
    std::optional<QString> warning;
};

/// Unpacks gzip, xz, zstd or bzip2, and passes anything else through. It stops once it has `enough` bytes.
/// A damaged file is an error, but one that was cut short gives what it has.
Result<FileText> decompressed(QByteArray bytes, qint64 enough, const Progress& progress = ignoreProgress);

} // namespace asmheat
