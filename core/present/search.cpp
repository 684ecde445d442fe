#include "core/present/search.h"

#include "core/support/text.h"

#include <QLatin1StringMatcher>

namespace asmheat {

namespace {

/// Only the forward search skips, so it is used on one stretch after another, from the end back.
qsizetype lastMatchBefore(const QLatin1StringMatcher& matcher, QLatin1StringView text, qsizetype end)
{
    constexpr qsizetype stretch = 1 << 16;
    qsizetype last = -1;
    for (; last < 0 && end > 0; end -= stretch) {
        const QLatin1StringView head = text.left(end + matcher.pattern().size() - 1);
        for (auto at = matcher.indexIn(head, std::max<qsizetype>(0, end - stretch)); at >= 0;
             at = matcher.indexIn(head, at + 1))
            last = at;
    }
    return last;
}

/// Where the query ends, if the text begins with it.
std::optional<qsizetype> lengthOfMatch(QStringView text, QStringView query)
{
    qsizetype end = 0;
    for (const QStringView word : query.tokenize(u' ', Qt::SkipEmptyParts)) {
        const qsizetype previous = end;
        while (end < text.size() && text[end].isSpace())
            ++end;
        if ((previous > 0 && end == previous) || !text.sliced(end).startsWith(word, Qt::CaseInsensitive))
            return std::nullopt;
        end += word.size();
    }
    return end;
}

QStringList textsAbove(const Pane& pane, int row)
{
    QStringList texts;
    for (--row; row >= 0 && pane.ref(row).kind != RowKind::Instruction && pane.ref(row).kind != RowKind::Fold; --row)
        texts << textOf(pane.row(row).code);
    return texts;
}

} // namespace

Match matchOf(const Pane& pane, int listing, int instruction, const QString& query)
{
    const auto holdsQuery = [&query](const QStringList& parts) { return !matchesIn(parts.join(u' '), query).empty(); };
    const Listing& code = pane.listing(listing);
    const Instruction& printed = code.compilation().instructions[instruction];
    const int row = pane.rowOf(instruction, listing);
    QStringList shown{
        code.labelOf(instruction),       textOf(code.codeSpans(instruction)),
        code.tagOf(instruction).shown(), textOf(code.javaSpans(instruction)),
        hexText(printed.address),        u"0x"_s + QString::number(printed.address, 16).rightJustified(16, u'0')};
    if (row >= 0 && pane.ref(row).instructions.begin == instruction)
        shown << textsAbove(pane, row);
    if (holdsQuery(shown))
        return Match::Shown;
    if (!holdsQuery({unescaped(printed.comments), unescaped(printed.preamble)}))
        return Match::None;
    return pane.showsAllComments() ? Match::Shown : Match::InHiddenComment;
}

std::vector<IndexRange> matchesIn(QStringView text, QStringView query)
{
    query = query.trimmed();
    const QStringView firstWord = query.left(query.indexOf(u' '));
    std::vector<IndexRange> matches;
    for (auto at = query.isEmpty() ? -1 : text.indexOf(firstWord, 0, Qt::CaseInsensitive); at >= 0;) {
        const auto length = lengthOfMatch(text.sliced(at), query);
        if (length)
            matches.push_back({static_cast<int>(at), static_cast<int>(at + *length)});
        at = text.indexOf(firstWord, at + length.value_or(1), Qt::CaseInsensitive);
    }
    return matches;
}

QString upToMatch(const QString& text, const QString& query)
{
    const std::vector<IndexRange> matches = matchesIn(text, query);
    return matches.empty() ? QString() : text.left(matches.front().end);
}

std::optional<std::size_t> findInText(std::string_view text, std::size_t start, Direction direction,
                                      const QString& query)
{
    // Taken for Latin-1, UTF-8 matches byte by byte.
    const QByteArray bytes = query.toUtf8();
    const QLatin1StringView needle(bytes);
    const QLatin1StringView haystack{QByteArrayView(text)};
    const auto from = static_cast<qsizetype>(start);
    const QLatin1StringMatcher matcher(needle, Qt::CaseInsensitive);
    qsizetype found = -1;
    if (direction == Direction::Forward) {
        found = matcher.indexIn(haystack, from);
        if (found < 0)
            found = matcher.indexIn(haystack.left(from + needle.size()));
    } else {
        found = lastMatchBefore(matcher, haystack, from);
        if (found < 0)
            found = lastMatchBefore(matcher, haystack, haystack.size());
    }
    return found < 0 ? std::nullopt : std::optional<std::size_t>(found);
}

} // namespace asmheat
