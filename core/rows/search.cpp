#include "core/rows/search.h"

#include "core/rows/instruction_spans.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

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

QStringList textsAbove(const RowTable& table, int row)
{
    QStringList texts;
    for (--row; row >= 0 && table.ref(row).kind != RowKind::Instruction && table.ref(row).kind != RowKind::Fold; --row)
        texts << textOf(table.row(row).text);
    return texts;
}

} // namespace

Match matchOf(const RowTable& table, int listing, int instruction, const QString& query)
{
    const auto holdsQuery = [&query](const QStringList& parts) { return !matchesIn(parts.join(u' '), query).empty(); };
    const Listing& code = table.listing(listing);
    const Instruction& printed = code.compilation().instructions[instruction];
    const int row = table.rowOf(instruction, listing);
    QStringList shown{
        code.labelOf(instruction),          textOf(codeSpans(code, instruction)),
        tagOf(code, instruction).tagText(), textOf(javaSpans(code, instruction)),
        hexText(printed.address),           u"0x"_s + QString::number(printed.address, 16).rightJustified(16, u'0')};
    if (row >= 0 && table.ref(row).instructions.begin == instruction)
        shown << textsAbove(table, row);
    if (holdsQuery(shown))
        return Match::Shown;
    if (!holdsQuery({unescaped(printed.comments), unescaped(printed.preamble)}))
        return Match::None;
    return table.showsAllComments() ? Match::Shown : Match::InHiddenComment;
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

} // namespace asmheat
