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
    LineWriter(const RowTable& table, IndexRange rows, const ShownColumns& shown)
        : m_table(table)
        , m_columns(table.columns())
    {
        std::ranges::copy_if(indicesOf(table.lanes()), std::back_inserter(m_lanes),
                             [&](int lane) { return !table.bundlesIn(lane, rows).empty(); });
        for (Column& column : m_columns.heat)
            column.width = std::max(column.width + 1, countOf(column.title));
        m_columns.blockRatio.width = m_columns.blockRatio.width > 0 ? countOf(m_columns.blockRatio.title) : 0;
        if (!shown.block)
            m_columns.blockHeat = m_columns.blockRatio = {};
        if (!shown.what)
            m_columns.what = {};
        if (!shown.java)
            m_columns.java = {};
    }

    QString titles() const
    {
        QString line;
        for (const Column& column : m_columns.heat)
            line += flushRight(column.title, column);
        return withoutTrailingBlanks(line + flushRight(m_columns.blockHeat.title, m_columns.blockHeat) +
                                     flushRight(m_columns.blockRatio.title, m_columns.blockRatio));
    }

    QString lineOf(int index) const
    {
        Row row = m_table.row(index);
        row.heat.resize(m_columns.heat.size());
        QString line;
        for (const int event : indicesOf(row.heat)) {
            const QString& cell = row.heat[event].text;
            const bool isPercent = !cell.isEmpty() && m_table.format().unitOf(event) == Unit::Percent;
            line += flushRight(isPercent ? cell + u'%' : cell, m_columns.heat[event]);
        }
        line += flushRight(row.blockHeat, m_columns.blockHeat) + flushRight(row.blockRatio, m_columns.blockRatio);
        line += gutterText(index, row.shortArrow) + (row.isNoted ? u'┃' : u' ');
        if (row.kind != RowKind::Instruction && row.kind != RowKind::Comment)
            return withoutTrailingBlanks(line + (row.kind == RowKind::Note ? u"» "_s : QString()) + textOf(row.code));

        line += flushLeft(row.address, m_columns.address) + flushLeft(row.label, m_columns.label) +
                flushLeft(textOf(row.code), m_columns.code);
        const QString what =
            m_columns.what.width > 0 && !row.what.text.isEmpty() ? u'[' + row.what.shown() + u"] "_s : QString();
        const QString comment = what + (m_columns.java.width > 0 ? textOf(row.java) : QString());
        return withoutTrailingBlanks(line +
                                     (comment.isEmpty() || comment.startsWith(u';') ? comment : u"; "_s + comment));
    }

private:
    static QString flushLeft(const QString& text, const Column& column)
    {
        return column.width > 0 ? text.leftJustified(column.width) + u' ' : QString();
    }

    static QString flushRight(const QString& text, const Column& column)
    {
        return column.width > 0 ? text.rightJustified(column.width) + u' ' : QString();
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
    Columns m_columns;
    std::vector<int> m_lanes;
};

} // namespace

QStringList rowsAsLines(const RowTable& table, IndexRange rows, const ShownColumns& shown)
{
    const LineWriter writer(table, rows, shown);
    QStringList lines{writer.titles()};
    for (const int row : rows.indices())
        lines << writer.lineOf(row);
    return lines;
}

QString rowsAsText(const RowTable& table, IndexRange rows)
{
    return rowsAsLines(table, rows, {.block = false}).sliced(1).join(u'\n') + u'\n';
}

} // namespace asmheat
