#include "core/present/text_rows.h"

#include "core/support/text.h"

namespace asmheat {

namespace {

/// One character per lane, outermost first, and one for the tip.
QString gutterText(const Pane& pane, std::span<const int> lanes, int row, Stub stub)
{
    QString text;
    bool isEnd = false;
    bool isTarget = false;
    for (const int lane : lanes | std::views::reverse) {
        QChar glyph = isEnd ? u'─' : u' ';
        for (const Bundle& bundle : pane.bundlesIn(lane, {row, row + 1})) {
            if (row != bundle.target &&
                !std::ranges::binary_search(bundle.sources, row, {}, &Bundle::Source::position)) {
                glyph = u'│';
                continue;
            }
            glyph = row == bundle.top() ? u'╭' : (row == bundle.bottom() ? u'╰' : u'├');
            isEnd = true;
            isTarget = isTarget || row == bundle.target;
        }
        text += glyph;
    }
    if (isEnd)
        return text + (isTarget ? u'>' : u'─');
    return text + (stub == Stub::None ? u' ' : (stub == Stub::Up ? u'↑' : u'↓'));
}

} // namespace

QStringList rowsAsLines(const Pane& pane, IndexRange rows, bool withComments)
{
    const Columns& columns = pane.columns();
    const auto lanes = indicesOf(pane.lanes()) |
                       std::views::filter([&](int lane) { return !pane.bundlesIn(lane, rows).empty(); }) |
                       std::ranges::to<std::vector>();
    const auto padded = [](const QString& text, const Column& column) {
        return column.width > 0 ? text.leftJustified(column.width) + u' ' : QString();
    };

    QStringList lines;
    for (const int index : rows.indices()) {
        Row row = pane.row(index);
        row.heat.resize(columns.heat.size());
        QString line;
        for (const int event : indicesOf(columns.heat)) {
            const QString& cell = row.heat[event].text;
            const bool isPercent = !cell.isEmpty() && pane.format().unitOf(event) == Unit::Percent;
            line += (isPercent ? cell + u'%' : cell).rightJustified(columns.heat[event].width + 1) + u' ';
        }
        line += gutterText(pane, lanes, index, row.stub) + u' ';
        if (row.kind == RowKind::Instruction || row.kind == RowKind::Comment) {
            line += padded(row.address, columns.address) + padded(row.label, columns.label) +
                    padded(textOf(row.code), columns.code);
            const QString java = withComments ? textOf(row.java) : QString();
            line += java.isEmpty() || java.startsWith(u';') ? java : u"; "_s + java;
        } else {
            line += textOf(row.code);
        }
        lines << withoutTrailingBlanks(line);
    }
    return lines;
}

QString rowsAsText(const Pane& pane, IndexRange rows)
{
    return rowsAsLines(pane, rows, true).join(u'\n') + u'\n';
}

} // namespace asmheat
