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

} // namespace

bool instructionMatches(const Listing& listing, int instruction, const QString& query)
{
    const Instruction& printed = listing.compilation().instructions[instruction];
    const QStringList parts{listing.labelOf(instruction),
                            textOf(listing.codeSpans(instruction)),
                            textOf(listing.javaSpans(instruction)),
                            hexText(printed.address),
                            u"0x"_s + QString::number(printed.address, 16).rightJustified(16, u'0'),
                            unescaped(printed.comments),
                            unescaped(printed.preamble)};
    return parts.join(u' ').simplified().contains(query.simplified(), Qt::CaseInsensitive);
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

QString upToMatch(const QString& text, const QString& query)
{
    const qsizetype start = text.indexOf(query, 0, Qt::CaseInsensitive);
    return start < 0 ? QString() : text.left(start + query.size());
}

} // namespace asmheat
