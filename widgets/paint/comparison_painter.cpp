#include "widgets/paint/comparison_painter.h"

#include "widgets/paint/colors.h"

#include <QPainter>
#include <QPainterPath>

#include <array>

namespace asmheat {

QColor moveColor(int move)
{
    static constexpr std::array<QRgb, 3> colors{0x8b6ff0, 0x1fa6c0, 0xd060b0};
    return {colors.at(move % colors.size())};
}

QColor deltaColor(bool isSlower, const CodeTheme& theme)
{
    return legibleOn(QColor(isSlower ? 0xcf222e : 0x1a7f37), theme.background);
}

ComparisonLayout::ComparisonLayout(const ComparisonSheet& sheet, const Appearance& appearance,
                                   std::optional<double> width)
{
    const double middleWidth = std::ceil(appearance.widthOf(8));
    const double deltaWidth = sheet.deltaTitle().isEmpty() ? 0 : std::ceil(appearance.widthOf(10));
    const auto sideWidth = [&](const RowTable& table) {
        return std::floor(width ? (*width - middleWidth - deltaWidth) / 2
                                : std::max(RowPainter::naturalWidth(table, appearance), appearance.widthOf(56)));
    };
    left = {0, sideWidth(sheet.left())};
    middle = {left.right(), middleWidth};
    right = {middle.right(), sideWidth(sheet.right())};
    delta = {right.right(), deltaWidth};
}

std::optional<QColor> markColor(const RowMark& mark)
{
    if (mark.change == Change::Added || mark.change == Change::Removed)
        return QColor(mark.change == Change::Added ? 0x2da44e : 0xe5484d);
    if (mark.move)
        return moveColor(*mark.move);
    if (mark.change == Change::Inverted)
        return QColor(0xf2c200);
    return mark.isDifference() ? std::optional(QColor(mark.change == Change::Replaced ? 0xe8903a : 0x8fa0b8))
                               : std::nullopt;
}

void ComparisonPainter::paintHeader() const
{
    const int height = RowPainter::headerHeight(appearance);
    RowPainter::paintHeaderBackground(painter, appearance, layout.width() + 1);
    inEachSide(height, [](RowPainter& side, const RowTable&) { side.paintHeader(); });
    painter.setFont(appearance.titleFont);
    painter.setPen(appearance.theme.muted);
    painter.drawText(QRectF(layout.delta.left, 0, layout.delta.width - 6, height), Qt::AlignRight | Qt::AlignVCenter,
                     sheet.deltaTitle());
}

void ComparisonPainter::paintRows(IndexRange rows, const Highlights& highlights) const
{
    for (const int row : rows.indices())
        paintBesideSides(row, (row - rows.begin) * appearance.rowHeight);
    paintRibbons(rows);
    // The selection is painted translucently on top, so that the colour of a difference shows through.
    const Highlights unselected{.arrows = highlights.arrows, .searchText = highlights.searchText};
    inEachSide(rows.size() * appearance.rowHeight, [&](RowPainter& side, const RowTable& table) {
        side.paintRows(rows, unselected, [&](int row) { return groundOf(table, row); });
    });
    QColor wash = appearance.theme.accent;
    wash.setAlphaF(0.13F);
    for (const int row : rows.indices()) {
        const double top = (row - rows.begin) * appearance.rowHeight;
        paintWord(row, top);
        if (highlights.selectedRows.contains(row))
            painter.fillRect(QRectF(0, top, layout.width(), appearance.rowHeight), wash);
    }
}

void ComparisonPainter::inEachSide(double height, const std::function<void(RowPainter&, const RowTable&)>& paint) const
{
    for (const auto& [table, extent] :
         {std::pair(&sheet.left(), layout.left), std::pair(&sheet.right(), layout.right)}) {
        const auto paintPart = [&](double width, double shift) {
            painter.save();
            painter.setClipRect(QRectF(extent.left, 0, width, height), Qt::IntersectClip);
            painter.translate(extent.left - shift, 0);
            RowPainter side(painter, *table, appearance, extent.width + shift, shift);
            paint(side, *table);
            painter.restore();
        };
        paintPart(extent.width, scroll);
        if (scroll > 0)
            paintPart(std::min(extent.width, ColumnLayout(table->columns(), appearance).pinnedWidth), 0);
    }
}

/// A fold or a title is shaded across both sides.
QColor ComparisonPainter::plainGroundOf(int row) const
{
    const auto spansBoth = [row](const RowTable& side) {
        return side.ref(row).kind == RowKind::Fold || side.ref(row).kind == RowKind::Title;
    };
    return spansBoth(sheet.left()) || spansBoth(sheet.right()) ? appearance.theme.shade : appearance.theme.background;
}

QColor ComparisonPainter::tintOf(int row) const
{
    const CodeTheme& theme = appearance.theme;
    if (const auto color = markColor(sheet.mark(row)))
        return mixed(theme.background, *color, theme.isDark ? 0.2 : 0.19);
    return plainGroundOf(row);
}

QColor ComparisonPainter::groundOf(const RowTable& side, int row) const
{
    return side.ref(row).kind == RowKind::Blank && markColor(sheet.mark(row)) ? appearance.theme.shade : tintOf(row);
}

void ComparisonPainter::paintBesideSides(int row, double top) const
{
    const CodeTheme& theme = appearance.theme;
    const RowMark& mark = sheet.mark(row);
    const auto cellOf = [&](ColumnLayout::Extent extent) {
        return QRectF(extent.left, top, extent.width, appearance.rowHeight);
    };
    const QColor plain = plainGroundOf(row);
    // Reaching under the sides leaves no seam at a fractional scale.
    painter.fillRect(cellOf(layout.middle).adjusted(-1, 0, 1, 0), mark.move ? plain : tintOf(row));
    painter.fillRect(cellOf(layout.delta).adjusted(-1, 0, 2, 0), plain);
    CodePen{painter, appearance}.writeUpTo(
        {layout.delta.right() - 2, top}, mark.delta + (mark.exceedsNoise ? u'*' : u' '),
        mark.isStressed ? deltaColor(mark.isSlower, theme) : theme.muted, mark.isStressed);
}

void ComparisonPainter::paintRibbons(IndexRange rows) const
{
    constexpr int furthest = 400;
    const auto yOf = [&](int row) {
        return std::clamp(row - rows.begin, -furthest, rows.size() + furthest) *
               static_cast<double>(appearance.rowHeight);
    };
    const double from = layout.middle.left;
    const double to = layout.middle.right();
    const double bend = (from + to) / 2;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(QRectF(from, 0, to - from, rows.size() * appearance.rowHeight), Qt::IntersectClip);
    for (const int index : indicesOf(sheet.moves())) {
        const auto [left, right] = sheet.moves()[index];
        // An excerpt may hold neither end, or only one.
        if (std::min(left.begin, right.begin) < 0 || std::max(left.end, right.end) > sheet.rowCount() ||
            std::max(left.end, right.end) <= rows.begin || std::min(left.begin, right.begin) >= rows.end)
            continue;
        QPainterPath ribbon({from, yOf(left.begin)});
        ribbon.cubicTo(bend, yOf(left.begin), bend, yOf(right.begin), to, yOf(right.begin));
        ribbon.lineTo(to, yOf(right.end));
        ribbon.cubicTo(bend, yOf(right.end), bend, yOf(left.end), from, yOf(left.end));
        QColor color = moveColor(index);
        color.setAlphaF(0.2F);
        painter.fillPath(ribbon, color);
        color.setAlphaF(0.5F);
        painter.strokePath(ribbon, QPen(color, 1));
    }
    painter.restore();
}

void ComparisonPainter::paintWord(int row, double top) const
{
    const RowMark& mark = sheet.mark(row);
    if (mark.word().isEmpty())
        return;
    const QRectF cell(layout.middle.left, top, layout.middle.width, appearance.rowHeight);
    // Ribbons pass behind the word.
    const double margin = (cell.width() - QFontMetricsF(appearance.textFont).horizontalAdvance(mark.word())) / 2 - 3;
    painter.fillRect(cell.adjusted(margin, 0, -margin, 0), tintOf(row));
    paintCentred(painter, cell, mark.word(), appearance.textFont,
                 mark.isDifference() ? appearance.theme.text : appearance.theme.muted);
}

} // namespace asmheat
