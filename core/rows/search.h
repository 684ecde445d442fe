#pragma once

#include "core/rows/row_table.h"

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

/// Ascending in how well the user can see it.
enum class Match : std::uint8_t { None, InHiddenComment, Shown };

/// Looks in an instruction's row, in the notes and headings above it, and in what the log printed for it. Like the
/// next two, it ignores case and the length of runs of blanks.
Match matchOf(const RowTable& table, int listing, int instruction, const QString& query);

/// Where the query occurs in the text.
std::vector<IndexRange> matchesIn(QStringView text, QStringView query);

/// The text up to the end of its first match. Empty where it has none.
QString upToMatch(const QString& text, const QString& query);

/// `3 of 12`
struct MatchCount
{
    /// From 1. Zero where the counting stopped before it.
    int current = 0;
    int total = 0;
    /// The counting stopped, so there may be more.
    bool isPartial = false;
};

/// An offset within the next occurrence from `start` on, wrapping around. It ignores the case of ASCII letters, and the
/// length of runs of blanks. The query must not be blank.
std::optional<std::size_t> findInText(std::string_view text, std::size_t start, Direction direction,
                                      const QString& query);

/// Of the lines that match, up to a thousand. `current` is the offset of one match.
MatchCount countInText(std::string_view text, std::size_t current, const QString& query);

} // namespace asmheat
