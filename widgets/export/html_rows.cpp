#include "widgets/export/html_rows.h"

#include "core/support/text.h"
#include "widgets/export/html_cells.h"
#include "widgets/paint/comparison_painter.h"

#include <array>

namespace asmheat {

namespace {

/// `write` gives a row's attributes and cells. A fold becomes an element that opens without a script.
QString foldedRows(const RowTable& table, const std::function<QString(int row)>& write)
{
    QString html;
    for (int row = 0, foldEnd = -1; row < table.rowCount(); ++row) {
        if (const int listed = table.ref(row).listedRows; listed > 0) {
            html += u"<details><summary %1</summary>\n"_s.arg(write(row));
            foldEnd = row + listed;
        } else {
            html += u"<div %1</div>%2\n"_s.arg(write(row), row == foldEnd ? u"</details>"_s : QString());
        }
    }
    return html;
}

bool isShaded(const RowTable& table, int row)
{
    const RowKind kind = table.ref(row).kind;
    return kind == RowKind::Fold || kind == RowKind::Gap || kind == RowKind::Title;
}

/// Per row, the pieces of the bands that join the two places of each moved block.
std::vector<QString> ribbonsOf(const ComparisonSheet& sheet)
{
    constexpr int lanes = 4;
    const auto extentOf = [&sheet](int move) {
        const auto [left, right] = sheet.moves()[move];
        return IndexRange{std::min(left.begin, right.begin), std::max(left.end, right.end)}.within(
            {0, sheet.rowCount()});
    };
    auto moves = indicesOf(sheet.moves()) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(moves, {}, [&](int move) { return extentOf(move).begin; });

    std::vector<QString> pieces(sheet.rowCount());
    std::array<int, lanes> busyUntil{};
    for (const int move : moves) {
        const IndexRange extent = extentOf(move);
        auto* lane = std::ranges::find_if(busyUntil, [extent](int end) { return end <= extent.begin; });
        if (lane == busyUntil.end())
            continue;
        *lane = extent.end;
        const int from = 20 + 18 * static_cast<int>(lane - busyUntil.begin());
        for (const int row : extent.indices()) {
            pieces[row] += u"<i style=\"--tint:%1;left:%2%;right:%3%\"></i>"_s.arg(
                moveColor(move).name(), QString::number(sheet.moves()[move].left.contains(row) ? 0 : from),
                QString::number(sheet.moves()[move].right.contains(row) ? 0 : 90 - from));
        }
    }
    return pieces;
}

QString deltaAsHtml(const RowMark& mark)
{
    const QStringView strong = mark.isSlower ? u"slower" : u"faster";
    return span(mark.isStressed ? strong : u"muted",
                (mark.delta + (mark.exceedsNoise ? u'*' : u' ')).rightJustified(11));
}

} // namespace

QString rowsAsHtml(const RowTable& table, const QString& prefix)
{
    const CellWriter writer(table, prefix);
    const QString rows = foldedRows(table, [&](int row) {
        return u"class=\"row%1%2\"%3>%4"_s.arg(table.row(row).startsBlock ? u" block"_s : QString(),
                                               isShaded(table, row) ? u" shaded"_s : QString(), writer.idAttribute(row),
                                               writer.cells(row));
    });
    return u"<div class=\"rows\"><div class=\"row head\">%1</div>\n%2</div>\n"_s.arg(writer.titles(), rows);
}

QString rowsAsHtml(const FacingRows& rows)
{
    const ComparisonSheet& sheet = *rows.sheet;
    const CellWriter left(sheet.left(), u"left"_s);
    const CellWriter right(sheet.right(), u"right"_s);
    const int leftWidth = std::max(left.width(), countOf(rows.leftTitle));
    const int rightWidth = std::max(right.width(), countOf(rows.rightTitle));
    const std::vector<QString> ribbons = ribbonsOf(sheet);

    const auto wordOf = [&](const RowMark& mark) {
        const auto other = mark.move ? sheet.comparison().pairs[mark.pairs.begin].movedTo : std::nullopt;
        if (!other)
            return span(mark.isDifference() ? QStringView(u"prose") : u"prose muted", mark.word());
        const AlignedPair& pair = sheet.comparison().pairs[*other];
        const Position position = pair.left.value_or(pair.right.value_or(Position()));
        return u"<a class=\"prose\" href=\"#%1\">%2</a>"_s.arg(
            (pair.left ? left : right).idOf(position.compilation, position.instruction), mark.word());
    };
    const QString body = foldedRows(sheet.left(), [&](int row) {
        const RowMark& mark = sheet.mark(row);
        const auto color = markColor(mark);
        const auto side = [&](const RowTable& table, const CellWriter& writer, int width) {
            const bool isTinted = color && table.ref(row).kind != RowKind::Blank;
            return span(isTinted ? QStringView(u"side tinted") : u"side", writer.cells(row),
                        writer.idAttribute(row) + widthAttribute(width));
        };
        return u"class=\"row%1\"%2>%3 %4"_s.arg(
            isShaded(sheet.left(), row) || isShaded(sheet.right(), row) ? u" shaded"_s : QString(),
            color ? u" style=\"--tint:%1\""_s.arg(color->name()) : QString(),
            side(sheet.left(), left, leftWidth) +
                span(color && !mark.move ? QStringView(u"middle tinted") : u"middle", ribbons[row] + wordOf(mark)) +
                side(sheet.right(), right, rightWidth),
            deltaAsHtml(mark));
    });
    const auto facing = [&](const QString& one, const QString& other) -> QString {
        return span(u"side", one, widthAttribute(leftWidth)) + span(u"middle", {}) +
               span(u"side", other, widthAttribute(rightWidth));
    };
    return u"<div class=\"rows\"><div class=\"row names\">%1</div><div class=\"row head\">%2</div>\n%3</div>\n"_s.arg(
        facing(span(u"prose", rows.leftTitle.toHtmlEscaped()), span(u"prose", rows.rightTitle.toHtmlEscaped())),
        facing(left.titles(), right.titles()) + sheet.deltaTitle().rightJustified(11), body);
}

} // namespace asmheat
