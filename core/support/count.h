#pragma once

#include <algorithm>
#include <ranges>

namespace asmheat {

/// Indices are `int` throughout, as in Qt; the limit on a log's size keeps every count below 2^31.
constexpr int countOf(const std::ranges::sized_range auto& range)
{
    return static_cast<int>(std::ranges::size(range));
}

constexpr auto indicesOf(const std::ranges::sized_range auto& range)
{
    return std::views::iota(0, countOf(range));
}

/// The indices from `begin` up to, but not including, `end`.
struct IndexRange
{
    int begin = 0;
    int end = 0;

    constexpr int size() const { return end - begin; }
    constexpr bool isEmpty() const { return end <= begin; }
    constexpr int last() const { return end - 1; }
    constexpr bool contains(int index) const { return begin <= index && index < end; }
    constexpr auto indices() const { return std::views::iota(begin, isEmpty() ? begin : end); }
    constexpr IndexRange within(IndexRange outer) const
    {
        return {std::max(begin, outer.begin), std::min(end, outer.end)};
    }

    bool operator==(const IndexRange&) const = default;
};

} // namespace asmheat
