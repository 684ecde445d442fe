#include "core/present/comparison_text.h"

#include "core/present/descriptions.h"
#include "core/present/text_rows.h"
#include "core/support/text.h"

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

qsizetype longestOf(const QStringList& lines)
{
    return std::ranges::fold_left(
        lines, qsizetype{0}, [](qsizetype longest, const QString& line) { return std::max(longest, line.size()); });
}

} // namespace

QString sheetAsText(const ComparisonSheet& sheet, IndexRange rows, Colouring colouring)
{
    // With their comments, two sides would be too wide for any terminal or mail.
    const QStringList left = rowsAsLines(sheet.left(), rows, {.what = false, .java = false}).sliced(1);
    const QStringList right = rowsAsLines(sheet.right(), rows, {.what = false, .java = false}).sliced(1);
    const qsizetype leftWidth = longestOf(left);
    const qsizetype rightWidth = longestOf(right);
    const auto lineOf = [&](const QString& one, const QString& word, const QString& other, const QString& delta) {
        return withoutTrailingBlanks(u"%1 %2 %3 %4"_s.arg(one.leftJustified(leftWidth), word.leftJustified(10),
                                                          other.leftJustified(rightWidth), delta.rightJustified(10)));
    };

    const auto [leftName, rightName] = sideNames(sheet.comparison().left.fork, sheet.comparison().right.fork);
    QString text = lineOf(leftName, {}, rightName, sheet.deltaTitle() + u"  "_s) + u'\n';
    for (const int row : rows.indices()) {
        const RowMark& mark = sheet.mark(row);
        const QString line = lineOf(left[row - rows.begin], mark.word(), right[row - rows.begin],
                                    mark.delta + (mark.exceedsNoise ? u" *"_s : u"  "_s));
        text += (colouring == Colouring::Terminal ? coloured(line, mark) : line) + u'\n';
    }
    return text;
}

QStringList verdictLines(const Comparison& comparison, const Verdict& verdict)
{
    QStringList lines{u"%1 (%2)."_s.arg(verdict.scoreHeadline, verdict.scores), verdict.code, verdict.loop,
                      verdict.mnemonics};
    lines << verdict.setup << verdict.caveats;
    lines << u"Left: "_s + dotted({forkFacts(comparison.left.fork), coverageText(comparison.left)});
    lines << u"Right: "_s + dotted({forkFacts(comparison.right.fork), coverageText(comparison.right)});
    lines.removeAll(QString());
    return lines;
}

} // namespace asmheat
