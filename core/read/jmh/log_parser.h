#pragma once

#include "core/model/log.h"
#include "core/support/progress.h"

namespace asmheat {

inline constexpr std::size_t usualPartSize = std::size_t{1} << 20;

/// Fills the benchmarks and messages of `log` from its text. A large one is read in parts, on all cores.
void parseLogText(Log& log, const Progress& progress, std::size_t partSize = usualPartSize);

/// For a text in which that found nothing.
Error whyNoBenchmarks(std::string_view text);

bool looksLikeHotSpotLog(std::string_view text);

} // namespace asmheat
