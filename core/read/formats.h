#pragma once

#include "core/model/log.h"
#include "core/read/hex/decode_options.h"
#include "core/read/text/compression.h"

namespace asmheat {

/// A file that is being read.
struct Input
{
    QString name;
    /// Decompressed and, but for a JFR file, in UTF-8.
    FileText text;
    DecodeOptions decoding;
    Progress progress = ignoreProgress;
    Slice slice;
};

/// A kind of file that asmheat reads.
struct InputFormat
{
    /// By the first lines alone.
    bool (*recognises)(std::string_view text) = nullptr;
    /// Makes a log of it. Null for a file that says nothing without its run.
    Result<std::shared_ptr<Log>> (*open)(Input input) = nullptr;
    /// Adds it to the log of its run. Null for a file that is no saved file.
    Result<void> (*addTo)(Log& run, Input input) = nullptr;
};

/// The first that recognises the text. Saved files compare in the order in which they must be added.
const InputFormat* formatOfText(std::string_view text);
const InputFormat* formatOfFile(const QString& path);

// Each goes by the text's format. Its error does not name the file.

Result<std::shared_ptr<Log>> openAsLog(Input input);
Result<void> addToLog(Log& log, Input input);

/// HotSpot's log, to be added to a report. It need hold no code.
Result<std::shared_ptr<Log>> openSavedLog(Input input);

} // namespace asmheat
