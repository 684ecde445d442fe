#include "core/output/text_rows.h"

#include "core/rows/gutter.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

QChar glyphOf(const LanePiece& piece, bool isCrossed)
{
    const bool goesUp = piece.up != LanePiece::Line::None;
    const bool goesDown = piece.down != LanePiece::Line::None;
    if (piece.arm == LanePiece::Line::None && !goesUp)
        return isCrossed ? u'─' : u' ';
    if (piece.arm == LanePiece::Line::None)
        return u'│';
    if (goesUp && goesDown)
        return u'├';
    return goesUp ? u'╰' : u'╭';
}

class LineWriter
{
public:
    LineWriter(const RowTable& table, IndexRange rows, std::initializer_list<ColumnStyle> omitted)
        : m_table(table)
        , m_columns(table.columns().all)
        , m_lanes(indicesWhere(table.lanes(), [&](int lane) { return !table.bundlesIn(lane, rows).empty(); }))
    {
        for (Column& column : m_columns) {
            if (std::ranges::contains(omitted, column.style))
                column.width = 0;
            else if (column.style < ColumnStyle::Arrows)
                column.width =
                    std::max(column.width + (column.style == ColumnStyle::HeatFigure ? 1 : 0), countOf(column.title));
        }
    }

    QString titles() const
    {
        QString line;
        for (const Column& column : m_columns) {
            if (column.style < ColumnStyle::Arrows && column.width > 0)
                line += column.title.rightJustified(column.width) + u' ';
        }
        return withoutTrailingBlanks(line);
    }

    QString lineOf(int index) const
    {
        const Row row = m_table.row(index);
        QString line;
        QString comment;
        for (const auto [column, cell] : std::views::zip(m_columns, row.cells)) {
            if (column.style != ColumnStyle::Arrows) {
                (column.style < ColumnStyle::Tag ? line : comment) += cellText(column, cell);
                continue;
            }
            line += gutterText(index, row.shortArrow) + (row.isNoted ? u'┃' : u' ');
            if (row.kind != RowKind::Instruction && row.kind != RowKind::Comment)
                return withoutTrailingBlanks(line + (row.kind == RowKind::Note ? u"» "_s : QString()) +
                                             textOf(row.text));
        }
        return withoutTrailingBlanks(line +
                                     (comment.isEmpty() || comment.startsWith(u';') ? comment : u"; "_s + comment));
    }

private:
    static QString cellText(const Column& column, const RowCell& cell)
    {
        const QString text = cell.text();
        if (column.width == 0 || (column.style >= ColumnStyle::Tag && text.isEmpty()))
            return {};
        if (column.style < ColumnStyle::Arrows)
            return QString(text.isEmpty() ? text : text + column.suffix).rightJustified(column.width) + u' ';
        if (column.style < ColumnStyle::Tag)
            return text.leftJustified(column.width) + u' ';
        return (column.style == ColumnStyle::Tag ? u"[%1]"_s.arg(cell.tagText()) : text) + u' ';
    }

    /// One character per lane, outermost first, and one for the tip.
    QString gutterText(int row, ShortArrow shortArrow) const
    {
        QString text;
        bool hasArm = false;
        bool arrives = false;
        for (const int lane : m_lanes | std::views::reverse) {
            const LanePiece piece = pieceOf(m_table, lane, {row, row + 1});
            text += glyphOf(piece, hasArm);
            hasArm = hasArm || piece.arm != LanePiece::Line::None;
            arrives = arrives || piece.arrives;
        }
        if (hasArm)
            return text + (arrives ? u'>' : u'─');
        return text + QStringView(u" ↑↓")[std::to_underlying(shortArrow)];
    }

    const RowTable& m_table;
    std::vector<Column> m_columns;
    std::vector<int> m_lanes;
};

} // namespace

QStringList rowsAsLines(const RowTable& table, IndexRange rows, std::initializer_list<ColumnStyle> omitted)
{
    const LineWriter writer(table, rows, omitted);
    QStringList lines{writer.titles()};
    for (const int row : rows.indices())
        lines << writer.lineOf(row);
    return lines;
}

QString rowsAsText(const RowTable& table, IndexRange rows)
{
    return rowsAsLines(table, rows, {ColumnStyle::Figure}).sliced(1).join(u'\n') + u'\n';
}

} // namespace asmheat
