#pragma once

#include "core/model/log.h"
#include "core/read/hex/decode_options.h"
#include "core/support/error.h"
#include "core/support/progress.h"

namespace asmheat {

struct LoadOptions
{
    DecodeOptions decoding;
    /// JFR files, and those of `saveLog` and `savePerf`. Loading fails unless each is of the log's run.
    QStringList savedFiles;
    /// The same, but one that does not fit only gives a warning, as do those that the log itself names.
    QStringList likelyFiles;
    /// Folders and archives of sources.
    QStringList sourcePlaces;
    Slice slice;
};

/// Reads a file, or standard input for `-`.
Result<LogPtr> loadLog(const QString& path, const LoadOptions& options = {}, const Progress& progress = ignoreProgress);

/// Reads a log that is already in memory. Move the bytes in, or they are copied.
Result<LogPtr> parseLog(const QString& name, QByteArray bytes, const LoadOptions& options = {},
                        const Progress& progress = ignoreProgress);

/// Whether it can be added to a run, by its first lines alone.
bool isSavedFile(const QString& path);

} // namespace asmheat
