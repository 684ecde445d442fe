#include "widgets/paint/comparison_painter.h"

#include "core/support/text.h"
#include "widgets/paint/colors.h"

#include <QPainter>
#include <QPainterPath>

#include <array>

namespace asmheat {

namespace {

/// A fold or a title is shaded across both sides.
QColor plainGroundOf(const ComparisonSheet& sheet, int row, const CodeTheme& theme)
{
    const auto isShaded = [](RowKind kind) { return kind == RowKind::Fold || kind == RowKind::Title; };
    return isShaded(sheet.left().ref(row).kind) || isShaded(sheet.right().ref(row).kind) ? theme.shade
                                                                                         : theme.background;
}

} // namespace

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

ComparisonPainter::ComparisonPainter(QPainter& painter, const ComparisonSheet& sheet, const Appearance& appearance,
                                     const ComparisonLayout& layout, double scroll)
    : m_painter(painter)
    , m_sheet(sheet)
    , m_appearance(appearance)
    , m_layout(layout)
    , m_scroll(scroll)
{
}

void ComparisonPainter::paintHeader()
{
    const int height = RowPainter::headerHeight(m_appearance);
    RowPainter::paintHeaderBackground(m_painter, m_appearance, m_layout.width() + 1);
    inEachSide(height, [](RowPainter& side, const RowTable&) { side.paintHeader(); });
    m_painter.setFont(m_appearance.titleFont);
    m_painter.setPen(m_appearance.theme.muted);
    m_painter.drawText(QRectF(m_layout.delta.left, 0, m_layout.delta.width - 6, height),
                       Qt::AlignRight | Qt::AlignVCenter, m_sheet.deltaTitle());
}

void ComparisonPainter::paintRows(IndexRange rows, const Highlights& highlights)
{
    for (const int row : rows.indices())
        paintBesideSides(row, (row - rows.begin) * m_appearance.rowHeight);
    paintRibbons(rows);
    // The selection is painted translucently on top, so that the colour of a difference shows through.
    const Highlights unselected{.arrows = highlights.arrows, .searchText = highlights.searchText};
    inEachSide(rows.size() * m_appearance.rowHeight, [&](RowPainter& side, const RowTable& table) {
        side.paintRows(rows, unselected, [&](int row) { return groundOf(table, row); });
    });
    QColor wash = m_appearance.theme.accent;
    wash.setAlphaF(0.13F);
    for (const int row : rows.indices()) {
        const double top = (row - rows.begin) * m_appearance.rowHeight;
        paintWord(row, top);
        if (highlights.selectedRows.contains(row))
            m_painter.fillRect(QRectF(0, top, m_layout.width(), m_appearance.rowHeight), wash);
    }
}

void ComparisonPainter::inEachSide(double height, const std::function<void(RowPainter&, const RowTable&)>& paint)
{
    for (const auto& [table, extent] :
         {std::pair(&m_sheet.left(), m_layout.left), std::pair(&m_sheet.right(), m_layout.right)}) {
        const auto paintPart = [&](double width, double scroll) {
            m_painter.save();
            m_painter.setClipRect(QRectF(extent.left, 0, width, height), Qt::IntersectClip);
            m_painter.translate(extent.left - scroll, 0);
            RowPainter side(m_painter, *table, m_appearance, extent.width + scroll, scroll);
            paint(side, *table);
            m_painter.restore();
        };
        paintPart(extent.width, m_scroll);
        if (m_scroll > 0)
            paintPart(std::min(extent.width, ColumnLayout(table->columns(), m_appearance).pinnedWidth), 0);
    }
}

QColor ComparisonPainter::tintOf(int row) const
{
    const CodeTheme& theme = m_appearance.theme;
    if (const auto color = markColor(m_sheet.mark(row)))
        return mixed(theme.background, *color, theme.isDark ? 0.2 : 0.19);
    return plainGroundOf(m_sheet, row, theme);
}

QColor ComparisonPainter::groundOf(const RowTable& side, int row) const
{
    return side.ref(row).kind == RowKind::Blank && markColor(m_sheet.mark(row)) ? m_appearance.theme.shade
                                                                                : tintOf(row);
}

void ComparisonPainter::paintBesideSides(int row, double top)
{
    const CodeTheme& theme = m_appearance.theme;
    const RowMark& mark = m_sheet.mark(row);
    const auto cellOf = [&](ColumnLayout::Extent extent) {
        return QRectF(extent.left, top, extent.width, m_appearance.rowHeight);
    };
    const QColor plain = plainGroundOf(m_sheet, row, theme);
    // Reaching under the sides leaves no seam at a fractional scale.
    m_painter.fillRect(cellOf(m_layout.middle).adjusted(-1, 0, 1, 0), mark.move ? plain : tintOf(row));
    m_painter.fillRect(cellOf(m_layout.delta).adjusted(-1, 0, 2, 0), plain);
    CodePen{m_painter, m_appearance}.writeUpTo(
        {m_layout.delta.right() - 2, top}, mark.delta + (mark.exceedsNoise ? u'*' : u' '),
        mark.isStressed ? deltaColor(mark.isSlower, theme) : theme.muted, mark.isStressed);
}

void ComparisonPainter::paintRibbons(IndexRange rows)
{
    constexpr int furthest = 400;
    const auto yOf = [&](int row) {
        return std::clamp(row - rows.begin, -furthest, rows.size() + furthest) *
               static_cast<double>(m_appearance.rowHeight);
    };
    const double from = m_layout.middle.left;
    const double to = m_layout.middle.right();
    const double bend = (from + to) / 2;
    m_painter.save();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setClipRect(QRectF(from, 0, to - from, rows.size() * m_appearance.rowHeight), Qt::IntersectClip);
    for (const int index : indicesOf(m_sheet.moves())) {
        const auto [left, right] = m_sheet.moves()[index];
        // An excerpt may hold neither end, or only one.
        if (std::min(left.begin, right.begin) < 0 || std::max(left.end, right.end) > m_sheet.rowCount() ||
            std::max(left.end, right.end) <= rows.begin || std::min(left.begin, right.begin) >= rows.end)
            continue;
        QPainterPath ribbon({from, yOf(left.begin)});
        ribbon.cubicTo(bend, yOf(left.begin), bend, yOf(right.begin), to, yOf(right.begin));
        ribbon.lineTo(to, yOf(right.end));
        ribbon.cubicTo(bend, yOf(right.end), bend, yOf(left.end), from, yOf(left.end));
        QColor color = moveColor(index);
        color.setAlphaF(0.2F);
        m_painter.fillPath(ribbon, color);
        color.setAlphaF(0.5F);
        m_painter.strokePath(ribbon, QPen(color, 1));
    }
    m_painter.restore();
}

void ComparisonPainter::paintWord(int row, double top)
{
    const RowMark& mark = m_sheet.mark(row);
    if (mark.word().isEmpty())
        return;
    const QRectF cell(m_layout.middle.left, top, m_layout.middle.width, m_appearance.rowHeight);
    // Ribbons pass behind the word.
    const double margin = (cell.width() - QFontMetricsF(m_appearance.textFont).horizontalAdvance(mark.word())) / 2 - 3;
    m_painter.fillRect(cell.adjusted(margin, 0, -margin, 0), tintOf(row));
    paintCentred(m_painter, cell, mark.word(), m_appearance.textFont,
                 mark.isDifference() ? m_appearance.theme.text : m_appearance.theme.muted);
}

} // namespace asmheat
