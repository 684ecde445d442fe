#include "core/read/jmh/lines.h"

#include "core/support/scan.h"

#include <array>

namespace asmheat {

using namespace std::string_view_literals;

std::optional<std::string_view> bannerTitle(std::string_view line)
{
    if (!take(line, "....[") || !line.contains(']'))
        return std::nullopt;
    return before(line, "]");
}

bool isRule(std::string_view line)
{
    return line.starts_with("..........");
}

bool isRunLine(std::string_view line)
{
    static constexpr std::array headers{"# JMH "sv,   "# VM "sv,   "# Benchmark"sv, "# Run "sv,
                                        "# Warmup"sv, "# Fork:"sv, "# Threads:"sv,  "# Processing profiler"sv};
    static constexpr std::array results{"Iteration "sv, R"(Result ")"sv, "Result:"sv, "Secondary result"sv};
    return line.starts_with('#') ? startsWithOneOf(line, headers) : startsWithOneOf(line, results);
}

std::string_view withoutGutter(std::string_view line)
{
    // An arrow is whatever is not ASCII, which covers mis-decoded ones too; an ASCII console prints `?` for it.
    do
        line = trimmedLeft(line);
    while (!takeWhile(line, [](char c) { return !isAscii(c) || c == '?'; }).empty());
    return line;
}

namespace {

/// What follows the address in a `[Constant Pool]`: `0x00000000      0x4004000000000000`, or the first word alone.
bool isPoolRow(std::string_view text)
{
    text = trimmedLeft(text);
    if (!text.starts_with("0x"))
        return false;
    const std::size_t word = takeWord(text).size();
    const std::size_t doubleWord = takeWord(text).size();
    return word == "0x00000000"sv.size() && (doubleWord == 0 || doubleWord == "0x0000000000000000"sv.size());
}

} // namespace

std::optional<Address> takeAddress(std::string_view& content)
{
    std::string_view rest = content;
    const auto address = takeHex(rest);
    if (!address || !take(rest, ":") || (!rest.empty() && !isBlank(rest.front())) || isPoolRow(rest))
        return std::nullopt;
    content = rest;
    return address;
}

bool isAddressLine(std::string_view line)
{
    return addressOfLine(line).has_value();
}

std::optional<Address> addressOfLine(std::string_view line)
{
    for (line = trimmedLeft(line); !line.starts_with("0x") && takeDecimal(line); line = trimmedLeft(line))
        take(line, "%");
    line = withoutGutter(line);
    return takeAddress(line);
}

bool isClippedAddressLine(std::string_view line)
{
    line = trimmedLeft(line);
    std::string_view rest = line;
    if (take(rest, ".") || take(rest, ","))
        return isAddressLine(rest);
    // JMH's percentages have two decimals.
    if (takeWhile(rest, isDigit).size() <= 2 && take(rest, "%"))
        return isAddressLine(rest);
    constexpr std::size_t fewestDigits = 4;
    take(line, "x");
    const std::string_view digits = takeWhile(line, isHexDigit);
    return digits.size() >= fewestDigits && std::ranges::any_of(digits, isDigit) && line.starts_with(": ");
}

bool isHexDump(std::string_view text)
{
    bool hasBytes = false;
    for (auto word = takeWord(text); !word.empty(); word = takeWord(text)) {
        if (word != "|" && (word.size() % 2 != 0 || !std::ranges::all_of(word, isHexDigit)))
            return false;
        hasBytes = true;
    }
    return hasBytes;
}

bool saysHsdisIsMissing(std::string_view lines)
{
    return lines.contains("Could not load hsdis") || lines.contains("Loading hsdis library failed");
}

bool holdsCodeWithoutAddresses(std::string_view lines)
{
    constexpr std::size_t longestMnemonic = 16;
    int found = 0;
    while (!lines.empty() && found < 2) {
        std::string_view line = trimmedLeft(takeLine(lines));
        bool hasHeat = false;
        for (; !line.starts_with("0x") && takeDecimal(line) && take(line, "%"); line = trimmedLeft(line))
            hasHeat = true;
        line = withoutGutter(line);
        const std::string_view mnemonic = takeWhile(line, [](char c) { return (c >= 'a' && c <= 'z') || isDigit(c); });
        const bool hasOperands = !line.empty() && isBlank(line.front()) &&
                                 line.find_first_of("%,[") != std::string_view::npos &&
                                 !before(line, ";").contains("::");
        const bool isMnemonic = mnemonic.size() > 1 && mnemonic.size() <= longestMnemonic && isLetter(mnemonic.front());
        found += hasHeat && isMnemonic && hasOperands ? 1 : 0;
    }
    return found == 2;
}

bool saysForkFailed(std::string_view line)
{
    return line.contains("<failure") || line.contains("<forked VM failed") || line.starts_with("<failed to invoke");
}

} // namespace asmheat
