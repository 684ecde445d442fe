#pragma once

#include "core/model/log.h"
#include "core/read/hex/decode_options.h"
#include "core/support/progress.h"

namespace asmheat {

/// Turns the log's hex dumps into instructions. One that reads as no known instruction set stays as it is.
void decodeHexDumps(Log& log, const DecodeOptions& options, const Progress& progress);

} // namespace asmheat
