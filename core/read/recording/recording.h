#pragma once

#include "core/read/load.h"
#include "core/read/recording/manifest.h"

namespace asmheat {

/// Gives the bytes of one of a recording's files, on any thread.
using EntryReader = std::function<Result<QByteArray>(const QString& path)>;

/// Each fork's files are read when it is looked at.
Result<std::shared_ptr<Log>> openRecording(const QString& name, const QStringList& paths, const EntryReader& read,
                                           const LoadOptions& options, const Progress& progress);

} // namespace asmheat
