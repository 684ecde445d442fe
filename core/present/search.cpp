#include "core/present/search.h"

#include "core/support/scan.h"
#include "core/support/text.h"

#include <QLatin1StringMatcher>

namespace asmheat {

namespace {

/// Finds words with any blanks between them. It skips ahead to the longest, and then looks around that. Taken for
/// Latin-1, UTF-8 matches byte by byte.
class PhraseFinder
{
public:
    PhraseFinder(std::string_view text, const QString& query)
        : m_text(text)
        , m_words(query.toUtf8().simplified().split(' '))
        , m_longest(std::ranges::max_element(m_words, {}, &QByteArray::size) - m_words.begin())
        , m_matcher(QLatin1StringView(m_words.at(m_longest)), Qt::CaseInsensitive)
    {
    }

    /// Where its longest word begins.
    std::optional<std::size_t> firstBetween(std::size_t from, std::size_t end) const
    {
        const QLatin1StringView head{QByteArrayView(m_text.substr(0, end + m_matcher.pattern().size() - 1))};
        for (auto at = m_matcher.indexIn(head, static_cast<qsizetype>(from)); at >= 0;
             at = m_matcher.indexIn(head, at + 1)) {
            if (hasOtherWordsAround(at))
                return at;
        }
        return std::nullopt;
    }

    /// Only the forward search skips, so it is used on one stretch after another, from the end back.
    std::optional<std::size_t> lastBefore(std::size_t end) const
    {
        constexpr std::size_t stretch = 1 << 16;
        std::optional<std::size_t> last;
        for (; !last && end > 0; end -= std::min(end, stretch)) {
            for (auto at = firstBetween(end - std::min(end, stretch), end); at; at = firstBetween(*at + 1, end))
                last = at;
        }
        return last;
    }

private:
    static bool isWord(std::string_view text, const QByteArray& word)
    {
        return word.compare(text, Qt::CaseInsensitive) == 0;
    }

    bool hasOtherWordsAround(std::size_t at) const
    {
        std::string_view above = m_text.substr(0, at);
        for (const QByteArray& word : m_words | std::views::take(m_longest) | std::views::reverse) {
            const std::string_view rest = trimmedRight(above);
            const std::size_t start = rest.size() - std::min<std::size_t>(rest.size(), word.size());
            if (rest.size() == above.size() || !isWord(rest.substr(start), word))
                return false;
            above = rest.substr(0, start);
        }
        std::string_view below = m_text.substr(at + m_matcher.pattern().size());
        for (const QByteArray& word : m_words | std::views::drop(m_longest + 1)) {
            const std::string_view rest = trimmedLeft(below);
            if (rest.size() == below.size() || !isWord(rest.substr(0, word.size()), word))
                return false;
            below = rest.substr(word.size());
        }
        return true;
    }

    std::string_view m_text;
    QByteArrayList m_words;
    qsizetype m_longest;
    QLatin1StringMatcher m_matcher;
};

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
    const PhraseFinder finder(text, query);
    if (direction == Direction::Forward)
        return finder.firstBetween(start, text.size()).or_else([&] { return finder.firstBetween(0, start); });
    return finder.lastBefore(start).or_else([&] { return finder.lastBefore(text.size()); });
}

} // namespace asmheat
