#pragma once

#include <QStringList>

#include <algorithm>
#include <functional>
#include <optional>
#include <ranges>
#include <vector>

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

/// The first index below `count` that matches.
constexpr std::optional<int> indexWhere(int count, std::predicate<int> auto matches)
{
    for (int index = 0; index < count; ++index) {
        if (matches(index))
            return index;
    }
    return std::nullopt;
}

constexpr std::optional<int> indexWhere(const std::ranges::random_access_range auto& items, auto matches)
{
    return indexWhere(countOf(items),
                      [&](int index) { return std::invoke(matches, std::ranges::begin(items)[index]); });
}

template<typename Key = std::identity>
constexpr std::optional<int> indexOf(const std::ranges::random_access_range auto& items, const auto& wanted,
                                     Key key = {})
{
    return indexWhere(items, [&](const auto& item) { return std::invoke(key, item) == wanted; });
}

/// The indices of the items, that with the largest key first.
std::vector<int> indicesByLargest(const std::ranges::sized_range auto& items, std::invocable<int> auto keyOf)
{
    auto order = indicesOf(items) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(order, std::greater(), keyOf);
    return order;
}

/// Strings come as a `QStringList`, and all else as a vector.
auto mapped(std::ranges::range auto&& items, auto convert)
{
    auto converted = items | std::views::transform(convert);
    if constexpr (std::same_as<std::ranges::range_value_t<decltype(converted)>, QString>)
        return converted | std::ranges::to<QStringList>();
    else
        return converted | std::ranges::to<std::vector>();
}

auto filtered(std::ranges::range auto&& items, auto matches)
{
    return items | std::views::filter(matches) | std::ranges::to<std::vector>();
}

std::vector<int> indicesWhere(const std::ranges::sized_range auto& items, std::predicate<int> auto matches)
{
    return filtered(indicesOf(items), matches);
}

/// It moves the items of a temporary container.
template<std::ranges::range More>
void appendTo(auto& items, More&& more)
{
    if constexpr (std::is_reference_v<More> || std::ranges::view<More>)
        std::ranges::copy(std::forward<More>(more), std::back_inserter(items));
    else
        std::ranges::move(std::forward<More>(more), std::back_inserter(items));
}

/// In a map, or in a table of pairs.
constexpr auto valueAt(const std::ranges::range auto& pairs, const auto& key)
{
    const auto found = [&] {
        if constexpr (requires { pairs.find(key); })
            return pairs.find(key);
        else
            return std::ranges::find(pairs, key, [](const auto& pair) { return pair.first; });
    }();
    return found == std::ranges::end(pairs) ? std::nullopt : std::make_optional(found->second);
}

template<typename Amount = std::identity>
constexpr double sumOf(std::ranges::range auto&& items, Amount amount = {})
{
    return std::ranges::fold_left(items | std::views::transform(amount), 0.0, std::plus());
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
