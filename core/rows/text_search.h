#pragma once

#include "core/rows/search.h"

namespace asmheat {

/// An offset within the next occurrence from `start` on, wrapping around. It ignores the case of ASCII letters, and the
/// length of runs of blanks. The query must not be blank.
std::optional<std::size_t> findInText(std::string_view text, std::size_t start, Direction direction,
                                      const QString& query);

} // namespace asmheat
