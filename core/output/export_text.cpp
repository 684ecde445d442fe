#include "core/output/export_text.h"

#include "core/output/comparison_text.h"
#include "core/output/fact_page_text.h"
#include "core/output/text_rows.h"
#include "core/pages/flames.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

QString bodyAsText(const Chapter& chapter)
{
    return std::visit(
        Overloaded{[](std::monostate) { return QString(); },
                   [](const ListedRows& table) -> QString {
                       return rowsAsLines(*table, {0, table->rowCount()}).join(u'\n') + u'\n';
                   },
                   [](const Diagram& diagram) {
                       return std::visit([](const auto& each) { return tableAsText(tableOf(each)); }, diagram);
                   },
                   [](const FacingRows& rows) { return sheetAsText(*rows.sheet, {0, rows.sheet->rowCount()}); }},
        chapter.body);
}

/// No escape keeps a site from making a mention, a reference, a link or an emoji of a word, but a code span does.
QString escapedMarkdown(const QString& line)
{
    static const QRegularExpression active(uR"([^\s`|\\]*(?:@|#\d|\bGH-\d|www\.|://|(?<![\w:]):[\w+-]+:)[^\s`|\\]*)"_s);
    static const QRegularExpression special(uR"(([\\`*_\[\]<>|~&$#]|^[-+=]|(?<=^\d|^\d\d)[.)](?= |$)))"_s);
    QString text;
    qsizetype done = 0;
    const auto addUpTo = [&](qsizetype end) { text += line.sliced(done, end - done).replace(special, uR"(\\1)"_s); };
    for (const QRegularExpressionMatch& word : active.globalMatch(line)) {
        addUpTo(word.capturedStart());
        // A span right after an escaped backtick would be read as part of it.
        text += (text.endsWith(u'`') ? u" `%1`"_s : u"`%1`"_s).arg(word.captured()) +
                (line.sliced(word.capturedEnd()).startsWith(u'`') ? u" "_s : QString());
        done = word.capturedEnd();
    }
    addUpTo(line.size());
    return text;
}

QString markdownParagraph(const QString& text, const QString& prefix = {})
{
    QStringList lines = text.split(u'\n', Qt::SkipEmptyParts);
    for (QString& line : lines)
        line = prefix + escapedMarkdown(line.trimmed());
    return lines.isEmpty() ? QString() : lines.join(u"  \n"_s) + u"\n\n"_s;
}

/// Longer than any run of backticks in the text.
QString fenceFor(const QString& text, qsizetype shortest)
{
    qsizetype run = 0;
    for (const QChar character : text) {
        run = character == u'`' ? run + 1 : 0;
        shortest = std::max(shortest, run + 1);
    }
    return {shortest, u'`'};
}

QString fenced(const QString& text, const QString& language = u"text"_s)
{
    const QString fence = fenceFor(text, 3);
    return text.isEmpty() ? text : fence + language + u'\n' + text + fence + u"\n\n"_s;
}

/// A site colours the lines of a diff by their first character.
QString markdownEdit(const FactTable& table)
{
    QStringList lines = tableAsText(table).split(u'\n');
    for (const auto& [line, row] : std::views::zip(lines | std::views::drop(1), table.rows)) {
        if (row.front().edit != Cell::Edit::None)
            line.replace(0, 1, row.front().edit == Cell::Edit::Added ? u'+' : u'-');
    }
    return fenced(lines.join(u'\n'), u"diff"_s);
}

QString markdownCell(Cell cell)
{
    QString code = std::exchange(cell.code, {});
    // A table ends its cell at a bar even within code, and drops a backslash before one.
    if (code.contains("\\|"_L1))
        code = escapedMarkdown(code);
    else if (!code.isEmpty())
        code = (code.contains(u'`') ? u"%1 %2 %1"_s : u"%1%2%1"_s)
                   .arg(fenceFor(code, 1), QString(code).replace(u'|', "\\|"_L1));
    const QString text = escapedMarkdown(cell.plainText(u"· "));
    const bool isStressed =
        cell.isSlower || std::ranges::any_of(cell.more, [](const Cell& each) { return each.isSlower.has_value(); });
    return ((isStressed && !text.isEmpty() ? u"**%1**"_s.arg(text) : text) + u' ' + code).trimmed();
}

QString markdownTable(const FactTable& table)
{
    if (std::ranges::any_of(table.rows, [](const auto& row) { return row.front().edit != Cell::Edit::None; }))
        return markdownEdit(table);
    QStringList lines(countOf(table.rows) + 2, u"|"_s);
    for (const int index : indicesOf(table.columns)) {
        const FactTable::Column& column = table.columns[index];
        if (column.title.isEmpty())
            continue;
        lines[0] += u" %1 |"_s.arg(escapedMarkdown(column.title));
        lines[1] += column.isNumeric ? u"--:|"_s : u"---|"_s;
        for (const int row : indicesOf(table.rows))
            lines[row + 2] += u" %1 |"_s.arg(markdownCell(table.rows[row][index]));
    }
    return lines.join(u'\n') + u"\n\n"_s;
}

QString markdownCard(const FindingCard& card)
{
    QStringList lines;
    for (const Cell& place : card.places) {
        if (!place.code.isEmpty())
            lines << place.plainText({});
    }
    lines << card.evidence << card.advice;
    return u"**%1% · %2**%3  \n"_s.arg(fixed(card.percent, 1), escapedMarkdown(card.title),
                                       card.isLikely ? u" (likely)"_s : QString()) +
           markdownParagraph(lines.join(u'\n'));
}

QString markdownSections(const std::vector<Section>& sections)
{
    QString text;
    for (const Section& section : sections | std::views::filter(std::not_fn(&Section::isKey))) {
        text += markdownParagraph(section.title, u"#### "_s);
        text += std::visit(Overloaded{[](const Paragraph& paragraph) {
                                          return markdownParagraph(
                                              paragraph.text,
                                              paragraph.tone == Paragraph::Tone::Callout ? u"> "_s : QString());
                                      },
                                      [](const Figure& figure) {
                                          return u"**%1** (%2)\n\n"_s.arg(escapedMarkdown(figure.value.trimmed()),
                                                                          escapedMarkdown(figure.remark));
                                      },
                                      [](const FactTable& table) { return markdownTable(table); },
                                      [](const FindingCard& card) { return markdownCard(card); },
                                      [](const SectionGroup& group) { return markdownSections(group.sections); },
                                      [](const Chart&) { return QString(); },
                                      [](const auto& drawing) { return markdownTable(tableOf(drawing)); }},
                           section.content);
    }
    return text;
}

/// GitHub takes 65,536 characters. The rows that matter most come first.
QString cutToComment(const QString& text)
{
    constexpr qsizetype mostBytes = 60'000;
    const QByteArray bytes = text.toUtf8();
    if (bytes.size() <= mostBytes)
        return text;
    const qsizetype end = bytes.lastIndexOf('\n', mostBytes) + 1;
    return QString::fromUtf8(bytes.first(end)) +
           u"\n%1 more did not fit in a comment. The other formats have all.\n"_s.arg(
               counted(bytes.sliced(end).count('\n'), u"line"));
}

} // namespace

QString contentAsText(const ExportContent& content)
{
    QStringList chapters;
    for (const Chapter& chapter : content.chapters) {
        const QString body = bodyAsText(chapter);
        chapters << pageAsText(chapter.lead) + (body.isEmpty() ? body : u'\n' + body) + sectionsAsText(chapter.closing);
    }
    return chapters.join(u"\n\n"_s);
}

QString contentAsMarkdown(const ExportContent& content)
{
    QString text;
    for (const Chapter& chapter : content.chapters) {
        text += markdownParagraph(chapter.lead.title, u"### "_s) + markdownParagraph(chapter.lead.subtitle) +
                markdownSections(chapter.lead.sections) + fenced(bodyAsText(chapter)) +
                markdownSections(chapter.closing);
    }
    text.chop(1);
    return content.fitsComment ? cutToComment(text) : text;
}

} // namespace asmheat
