#include "core/output/comparison_text.h"

#include "core/output/fact_page_text.h"
#include "core/output/text_rows.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"

namespace asmheat {

namespace {

QString coloured(const QString& line, const RowMark& mark)
{
    constexpr int red = 31;
    constexpr int green = 32;
    constexpr int yellow = 33;
    constexpr int magenta = 35;
    constexpr int faint = 2;
    int code = mark.move ? magenta : yellow;
    if (mark.change == Change::Added || mark.change == Change::Removed)
        code = mark.change == Change::Added ? green : red;
    else if (!mark.isDifference())
        code = mark.change == Change::Unseen ? faint : 0;
    return code == 0 ? line : u"\033[%1m%2\033[0m"_s.arg(QString::number(code), line);
}

/// Gives all lines one width. Titles are cut to it, and instructions and notes never are.
QStringList fitted(QStringList lines, const RowTable& table, IndexRange rows)
{
    qsizetype width = 48;
    for (const int row : rows.indices()) {
        if (table.ref(row).kind == RowKind::Instruction || table.ref(row).kind == RowKind::Note)
            width = std::max(width, lines[row - rows.begin].size());
    }
    for (QString& line : lines)
        line = line.size() > width ? line.left(width - 1) + u'…' : line.leftJustified(width);
    return lines;
}

} // namespace

QString sheetAsText(const ComparisonSheet& sheet, IndexRange rows, Colouring colouring)
{
    // With their comments, two sides would be too wide for any terminal or mail.
    const auto linesOf = [rows](const RowTable& table) {
        return fitted(rowsAsLines(table, rows, {ColumnStyle::Tag, ColumnStyle::Prose}).sliced(1), table, rows);
    };
    const QStringList left = linesOf(sheet.left());
    const QStringList right = linesOf(sheet.right());
    const qsizetype leftWidth = left.value(0).size();
    const qsizetype rightWidth = right.value(0).size();
    const auto lineOf = [&](const QString& one, const QString& word, const QString& other, const QString& delta) {
        return withoutTrailingBlanks(u"%1 %2 %3 %4"_s.arg(one.leftJustified(leftWidth), word.leftJustified(10),
                                                          other.leftJustified(rightWidth), delta.rightJustified(10)));
    };

    const auto [leftName, rightName] = sideNames(sheet.comparison().forks());
    QString text = lineOf(leftName, {}, rightName, sheet.deltaTitle() + u"  "_s) + u'\n';
    for (const int row : rows.indices()) {
        const RowMark& mark = sheet.mark(row);
        const QString line = lineOf(left[row - rows.begin], mark.word(), right[row - rows.begin],
                                    mark.delta + (mark.exceedsNoise ? u" *"_s : u"  "_s));
        text += (colouring == Colouring::Terminal ? coloured(line, mark) : line) + u'\n';
    }
    return text;
}

QString selectionSummary(const ComparisonSheet& sheet, IndexRange rows)
{
    const auto sumsOf = [rows](const RowTable& side) {
        int instructions = 0;
        std::optional<double> heat;
        for (const int row : rows.indices()) {
            if (const RowRef& ref = side.ref(row); ref.kind == RowKind::Instruction || ref.kind == RowKind::Fold) {
                instructions += ref.instructions.size();
                const Heat own = side.listingAt(row).compilation().heat.sum(ref.instructions);
                if (!own.empty() && own.front())
                    heat = heat.value_or(0) + valueOf(own);
            }
        }
        const QString count = counted(instructions, u"instruction");
        return heat ? dotted({count, side.format().amount(*heat),
                              timeBeside(*heat, side.listing(0).fork(), side.format())})
                    : count;
    };
    return u"Selected: %1 → %2"_s.arg(sumsOf(sheet.left()), sumsOf(sheet.right()));
}

QString changesAsText(const ChangesPage& page)
{
    QStringList lines{u"%1 (%2)."_s.arg(page.text.scoreHeadline, page.text.scoreLine())};
    lines << wrapped(page.lead(), 110) << page.text.caveats << u"Left: "_s + forkFacts(page.changes.forks.left)
          << u"Right: "_s + forkFacts(page.changes.forks.right);
    return lines.join(u'\n') + u'\n' + sectionsAsText(page.circumstances) + sectionsAsText(page.tables) +
           sectionsAsText(page.code);
}

} // namespace asmheat
