#pragma once

#include "core/present/listing.h"

namespace asmheat {

enum class Direction : std::int8_t { Backward = -1, Forward = 1 };

/// Visits `count` indices once, from `start` on and wrapping around, and returns the first that matches.
std::optional<int> findAround(int count, int start, Direction direction, std::predicate<int> auto matches)
{
    for (int step = 0; step < count; ++step) {
        const auto index =
            static_cast<int>((qint64{start} + count + qint64{step} * static_cast<int>(direction)) % count);
        if (matches(index))
            return index;
    }
    return std::nullopt;
}

/// Looks in what is shown of an instruction and in what the log printed for it, ignoring case and runs of blanks.
bool instructionMatches(const Listing& listing, int instruction, const QString& query);

/// The offset of the next occurrence from `start` on, wrapping around, and ignoring the case of ASCII letters.
std::optional<std::size_t> findInText(std::string_view text, std::size_t start, Direction direction,
                                      const QString& query);

/// The text up to the end of its first match. Empty where it has none.
QString upToMatch(const QString& text, const QString& query);

} // namespace asmheat
