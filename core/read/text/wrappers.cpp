// No wrapper is known by name. Some lines of a log are known to start in the first column, so whatever stands before
// one of them is the prefix, and the same with other digits is taken off every line.

#include "core/read/text/wrappers.h"

#include "core/read/jmh/lines.h"
#include "core/support/parallel.h"
#include "core/support/scan.h"

#include <atomic>
#include <cstring>
#include <map>

namespace asmheat {

namespace {

constexpr std::size_t longestPrefix = 200;
/// Web pages and mail keep runs of blanks by making them unbreakable.
constexpr std::string_view unbreakable = "\xc2\xa0";

void removeColours(QByteArray& text)
{
    const std::span<char> bytes(text.data(), text.size());
    qsizetype kept = 0;
    for (std::string_view rest(bytes.data(), bytes.size()); !rest.empty();) {
        if (take(rest, "\x1b[")) {
            takeWhile(rest, [](char c) { return c >= ' ' && c <= '?'; });
            rest.remove_prefix(!rest.empty() && isLetter(rest.front()) ? 1 : 0);
        } else if (!take(rest, "\x1b(B")) {
            bytes[kept++] = rest.front();
            rest.remove_prefix(1);
        }
    }
    text.truncate(kept);
}

/// With colours or unbreakable blanks. A part is searched twice, so it fits a core's cache.
bool isDecorated(std::string_view text)
{
    constexpr std::size_t partSize = 1 << 18;
    std::atomic<bool> isFound = false;
    inParallel(static_cast<int>(text.size() / partSize) + 1, [&](int index) {
        const std::string_view part = text.substr(index * partSize, partSize + unbreakable.size());
        if (part.contains('\x1b') || part.contains(unbreakable))
            isFound = true;
    });
    return isFound;
}

/// The rest of the line if it starts with the prefix. Numbers may differ, and so may the blanks that pad them.
std::optional<std::string_view> afterPrefix(std::string_view line, std::string_view prefix)
{
    const std::size_t trailingBlanks = prefix.size() - trimmedRight(prefix).size();
    for (prefix = trimmedRight(prefix); !prefix.empty();) {
        line = trimmedLeft(line);
        prefix = trimmedLeft(prefix);
        if (!takeWhile(prefix, isDigit).empty()) {
            if (takeWhile(line, isDigit).empty())
                return std::nullopt;
        } else if (take(line, prefix.substr(0, 1))) {
            prefix.remove_prefix(1);
        } else {
            return std::nullopt;
        }
    }
    return line.substr(std::min({trailingBlanks, line.find_first_not_of(" \t"), line.size()}));
}

void removePrefix(QByteArray& text, std::string_view prefix)
{
    char* const begin = text.data();
    char* end = begin;
    for (std::string_view rest(begin, text.size()); !rest.empty();) {
        const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
        rest.remove_prefix(line.size());
        const std::string_view kept = afterPrefix(line, prefix).value_or(line);
        std::memmove(end, kept.data(), kept.size());
        end += kept.size();
    }
    text.truncate(end - begin);
}

/// What precedes `position` on its line, unless that is too long for a prefix.
std::string_view startOfLine(std::string_view text, std::size_t position)
{
    const std::size_t reach = std::min(position, longestPrefix);
    const std::string_view near = text.substr(position - reach, reach);
    const std::size_t lineBreak = near.rfind('\n');
    return lineBreak == std::string_view::npos && reach < position ? std::string_view() : near.substr(lineBreak + 1);
}

/// In a fragment of bare instructions, the prefix is what stands before the heat and the arrows.
std::string_view prefixOfInstruction(std::string_view text)
{
    constexpr int mostLines = 200;
    for (int lines = 0; lines < mostLines && !text.empty(); ++lines) {
        const std::string_view line = takeLine(text).substr(0, 2 * longestPrefix);
        for (std::string_view rest = line; !rest.empty(); takeWord(rest)) {
            const std::string_view prefix = line.substr(0, line.size() - rest.size());
            if (isAddressLine(rest))
                return prefix.ends_with("method") ? std::string_view() : prefix;
        }
    }
    return {};
}

std::optional<QByteArray> prefixOf(std::string_view text)
{
    constexpr std::size_t searched = 1 << 20;
    text = text.substr(0, searched);
    std::vector<std::string_view> candidates;
    for (const std::string_view anchor :
         {"....[Hottest", "# Benchmark: ", "# Fork: ", "Secondary result \"", "[Verified Entry Point]"}) {
        if (const std::size_t position = text.find(anchor); position != std::string_view::npos)
            candidates.push_back(startOfLine(text, position));
    }
    if (candidates.empty())
        candidates.push_back(prefixOfInstruction(text));
    for (const std::string_view prefix : candidates) {
        if (trimmed(prefix).empty())
            continue;
        // If the next line lacks the prefix, it is only the benchmark's own output, printed without a line break.
        std::string_view rest = text.substr(prefix.data() - text.data());
        takeLine(rest);
        takeWhile(rest, [](char c) { return c == '\n' || c == '\r'; });
        if (afterPrefix(takeLine(rest), prefix))
            return QByteArrayView(prefix).toByteArray();
    }
    return std::nullopt;
}

} // namespace

void unwrap(QByteArray& text)
{
    if (isDecorated(QByteArrayView(text))) {
        removeColours(text);
        text.replace(QByteArrayView(unbreakable), " ");
    }
    if (!text.contains('\n'))
        text.replace('\r', '\n');

    if (const auto prefix = prefixOf(QByteArrayView(text)))
        removePrefix(text, QByteArrayView(*prefix));
}

void separateWriters(QByteArray& text)
{
    constexpr std::string_view mark = "<writer thread='";
    std::string_view rest = QByteArrayView(text);
    // JMH's saved copy, which is indented for its heat, has them separated already.
    if (!rest.starts_with("<?xml") || !rest.contains(mark))
        return;
    std::map<std::int64_t, QByteArray> threads;
    for (std::int64_t thread = -1; !rest.empty();) {
        threads[thread] += QByteArrayView(before(rest, mark));
        rest = after(rest, mark);
        thread = leadingInteger<std::int64_t>(takeLine(rest)).value_or(-1);
    }
    text.clear();
    for (const QByteArray& own : threads | std::views::values)
        text += own + '\n';
}

} // namespace asmheat
