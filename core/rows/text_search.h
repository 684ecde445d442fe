#pragma once

#include "core/rows/search.h"

namespace asmheat {

/// An offset within the next occurrence from `start` on, wrapping around. It ignores the case of ASCII letters, and the
/// length of runs of blanks. The query must not be blank.
std::optional<std::size_t> findInText(std::string_view text, std::size_t start, Direction direction,
                                      const QString& query);

/// Of the lines that match, up to a thousand. `current` is the offset of one match.
MatchCount countInText(std::string_view text, std::size_t current, const QString& query);

} // namespace asmheat
