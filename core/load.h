#pragma once

#include "core/model/log.h"
#include "core/support/error.h"
#include "core/support/progress.h"

namespace asmheat {

/// Reads a file, or standard input for `-`.
Result<LogPtr> loadLog(const QString& path, const Progress& progress = ignoreProgress);

/// Reads a log that is already in memory. Move the bytes in, or they are copied.
Result<LogPtr> parseLog(const QString& name, QByteArray bytes, const Progress& progress = ignoreProgress);

} // namespace asmheat
