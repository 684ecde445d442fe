#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// Scanning of UTF-8 bytes in place. A `take…` function consumes what it returns, and nothing when it fails.
namespace asmheat {

constexpr bool isBlank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Above 15 for any other character. A table, since branches cannot predict where an address has letters.
constexpr unsigned valueOfHexDigit(char c)
{
    static constexpr auto values = [] {
        std::array<std::uint8_t, 256> all{};
        all.fill(0xff);
        for (std::uint8_t value = 0; value < 16; ++value)
            all["0123456789abcdef"[value]] = all["0123456789ABCDEF"[value]] = value;
        return all;
    }();
    return values[static_cast<unsigned char>(c)];
}

constexpr bool isHexDigit(char c)
{
    return valueOfHexDigit(c) < 16;
}

constexpr bool isAscii(char c)
{
    return static_cast<unsigned char>(c) < 0x80;
}

constexpr bool isDigits(std::string_view text)
{
    return !text.empty() && std::ranges::all_of(text, isDigit);
}

constexpr bool isOneOf(std::string_view text, std::span<const std::string_view> choices)
{
    return std::ranges::find(choices, text) != choices.end();
}

constexpr bool startsWithOneOf(std::string_view text, std::span<const std::string_view> prefixes)
{
    // The first byte rules out nearly all of them, without a call to memcmp.
    return !text.empty() && std::ranges::any_of(prefixes, [text](std::string_view prefix) {
        return text.front() == prefix.front() && text.starts_with(prefix);
    });
}

constexpr std::string_view trimmedLeft(std::string_view text)
{
    // Most lines of a listing begin with dozens of blanks.
    constexpr std::string_view blanks = "        ";
    while (text.starts_with(blanks))
        text.remove_prefix(blanks.size());
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    return text;
}

constexpr std::string_view trimmedRight(std::string_view text)
{
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

constexpr std::string_view trimmed(std::string_view text)
{
    return trimmedRight(trimmedLeft(text));
}

/// From the start of one view to the end of a later one into the same text.
constexpr std::string_view spanning(std::string_view first, std::string_view last)
{
    return {std::to_address(first.begin()), std::to_address(last.end())};
}

/// All of `text` if it lacks `mark`.
constexpr std::string_view before(std::string_view text, std::string_view mark)
{
    return text.substr(0, text.find(mark));
}

/// Empty if `text` lacks `mark`.
constexpr std::string_view after(std::string_view text, std::string_view mark)
{
    const auto at = text.find(mark);
    return text.substr(at == std::string_view::npos ? text.size() : at + mark.size());
}

constexpr bool take(std::string_view& text, std::string_view prefix)
{
    if (!text.starts_with(prefix))
        return false;
    text.remove_prefix(prefix.size());
    return true;
}

constexpr std::string_view takeWhile(std::string_view& text, std::predicate<char> auto belongs)
{
    const std::string_view taken(text.begin(), std::ranges::find_if_not(text, belongs));
    text.remove_prefix(taken.size());
    return taken;
}

constexpr std::string_view takeLastWhile(std::string_view& text, std::predicate<char> auto belongs)
{
    const std::string_view taken(std::find_if_not(text.rbegin(), text.rend(), belongs).base(), text.end());
    text.remove_suffix(taken.size());
    return taken;
}

constexpr std::string_view takeWord(std::string_view& text)
{
    text = trimmedLeft(text);
    return takeWhile(text, [](char c) { return !isBlank(c); });
}

constexpr std::string_view takeLastWord(std::string_view& text)
{
    text = trimmedRight(text);
    return takeLastWhile(text, [](char c) { return c != ' ' && c != '\t'; });
}

constexpr std::string_view takeLine(std::string_view& text)
{
    auto line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r'))
        line.remove_suffix(1);
    return line;
}

template<std::integral Integer = int>
std::optional<Integer> takeInteger(std::string_view& text, int base = 10)
{
    Integer value{};
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value, base);
    if (error != std::errc())
        return std::nullopt;
    text.remove_prefix(end - text.data());
    return value;
}

/// The integer that `text` starts with, after any blanks.
template<std::integral Integer = int>
std::optional<Integer> leadingInteger(std::string_view text)
{
    text = trimmedLeft(text);
    return takeInteger<Integer>(text);
}

/// `0x1f`
constexpr std::optional<std::uint64_t> takeHex(std::string_view& text)
{
    auto rest = text;
    // An author may cut the front off long addresses.
    if (!(take(rest, "0x...") || take(rest, "0x…") || take(rest, "0x")) || rest.empty() || !isHexDigit(rest.front()))
        return std::nullopt;
    std::uint64_t value = 0;
    for (; !rest.empty() && isHexDigit(rest.front()); rest.remove_prefix(1)) {
        if (value >> 60 != 0)
            return std::nullopt;
        value = value << 4 | valueOfHexDigit(rest.front());
    }
    text = rest;
    return value;
}

/// A number as printed: its value, and the unit of its last digit.
struct Decimal
{
    double value = 0;
    double resolution = 1;
};

/// `12`, `12.5` or `12,5`: JMH prints in the user's locale, but never groups digits.
constexpr std::optional<Decimal> takeDecimal(std::string_view& text)
{
    double digits = 0;
    const auto append = [&digits](std::string_view run) {
        for (const char c : run)
            digits = digits * 10 + (c - '0');
    };
    constexpr std::size_t mostDigits = 40;
    auto rest = text;
    const auto whole = takeWhile(rest, isDigit);
    std::string_view fraction;
    if (rest.size() > 1 && (rest[0] == '.' || rest[0] == ',') && isDigit(rest[1])) {
        rest.remove_prefix(1);
        fraction = takeWhile(rest, isDigit);
    }
    if (whole.empty() || whole.size() + fraction.size() > mostDigits)
        return std::nullopt;
    append(whole);
    append(fraction);
    double scale = 1;
    for (std::size_t place = 0; place < fraction.size(); ++place)
        scale *= 10;
    text = rest;
    return Decimal{.value = digits / scale, .resolution = 1 / scale};
}

} // namespace asmheat
