#pragma once

#include "core/read/load.h"

namespace asmheat {

/// Whether a file that begins so is a zip, or a tar with any compression.
bool looksLikeArchive(const QByteArray& head);

/// Opens a recording, or any archive of one log with its saved files and sources. Nothing is unpacked to disk.
Result<std::shared_ptr<Log>> openArchivedLog(const QString& name, const QString& path, const LoadOptions& options,
                                             const Progress& progress);

} // namespace asmheat
