#include "core/rows/search.h"
#include "core/support/scan.h"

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

} // namespace

std::optional<std::size_t> findInText(std::string_view text, std::size_t start, Direction direction,
                                      const QString& query)
{
    const PhraseFinder finder(text, query);
    if (direction == Direction::Forward)
        return finder.firstBetween(start, text.size()).or_else([&] { return finder.firstBetween(0, start); });
    return finder.lastBefore(start).or_else([&] { return finder.lastBefore(text.size()); });
}

MatchCount countInText(std::string_view text, std::size_t current, const QString& query)
{
    constexpr int mostCounted = 1000;
    MatchCount count;
    for (std::size_t start = 0; start < text.size() && !count.isPartial;) {
        const auto found = findInText(text.substr(start), 0, Direction::Forward, query);
        if (!found)
            break;
        const std::size_t end = std::min(text.find('\n', start + *found), text.size());
        ++count.total;
        count.current = start <= current && current <= end ? count.total : count.current;
        count.isPartial = count.total == mostCounted;
        start = end + 1;
    }
    return count;
}

} // namespace asmheat
