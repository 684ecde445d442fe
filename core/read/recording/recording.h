#pragma once

#include "core/read/load.h"
#include "core/read/recording/manifest.h"

namespace asmheat {

/// Gives the bytes of one of a recording's files, on any thread.
using EntryReader = std::function<Result<QByteArray>(const QString& path)>;

Result<std::shared_ptr<Log>> openRecording(const QString& name, const EntryReader& read, const LoadOptions& options,
                                           const Progress& progress);

/// The benchmark's and the fork's index, if the log has that fork and its report.
std::optional<std::pair<int, int>> indicesOfFork(const Log& log, const Manifest::ForkFiles& files);

/// The fork's report, with all the code and heat that its saved files have.
Result<Report> withSavedFiles(Report report, const Manifest::ForkFiles& files, const EntryReader& read,
                              const DecodeOptions& decoding);

} // namespace asmheat
