#include "widgets/paint/page_pen.h"

#include "core/support/text.h"
#include "widgets/paint/badges.h"
#include "widgets/paint/colors.h"
#include "widgets/paint/comparison_painter.h"

#include <QFontMetricsF>

namespace asmheat {

namespace {

constexpr double gapBeforeCode = 10;
constexpr double tagPadding = 8;

QTextOption wrappingOption()
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    return option;
}

} // namespace

QRectF PagePen::take(double height)
{
    return {margin, std::exchange(layout.height, layout.height + height), width, height};
}

QRectF PagePen::write(const QString& text, const QFont& inFont, const QColor& color, QRectF area,
                      Qt::Alignment alignment) const
{
    QRectF taken;
    painter.setFont(inFont);
    painter.setPen(color);
    painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                     QFontMetricsF(inFont).elidedText(text, Qt::ElideRight, area.width() + 2), &taken);
    return taken;
}

double PagePen::heightOf(const QString& text, const QFont& inFont, double room) const
{
    painter.setFont(inFont);
    return std::ceil(painter.boundingRect(QRectF(0, 0, room, 1e6), text, wrappingOption()).height());
}

void PagePen::writeWrapped(const QString& text, const QFont& inFont, const QColor& color, QRectF area) const
{
    painter.setFont(inFont);
    painter.setPen(color);
    painter.drawText(area, text, wrappingOption());
}

double PagePen::writeCell(const Cell& cell, QRectF area, Qt::Alignment alignment)
{
    if (cell.frame != Cell::Frame::None)
        return cell.text.isEmpty() ? area.left() : writeTag(cell.text, area, cell.frame == Cell::Frame::Warning);
    const bool isLink = cell.link && medium == Medium::Screen;
    if (cell.text.isEmpty()) {
        const QRectF taken = cell.code.isEmpty() ? QRectF(area.topLeft(), QSizeF())
                                                 : write(cell.code, appearance.codeFont, theme().text, area);
        if (isLink && !cell.code.isEmpty())
            layout.links.push_back({taken, *cell.link});
        return taken.right();
    }
    const QColor color = isLink ? theme().accent : theme().text;
    const QColor ink = cell.isMuted ? theme().muted : color;
    const QRectF taken =
        write(cell.text, fontOf(cell), cell.isSlower ? deltaColor(*cell.isSlower, theme()) : ink, area, alignment);
    if (isLink)
        layout.links.push_back({taken.adjusted(-4, -2, 4, 2), *cell.link});
    area.setLeft(taken.right() + gapBeforeCode);
    for (const Cell& next : cell.more) {
        if (widthOfCell(next) + gapBeforeCode > area.width())
            break;
        write(u"·"_s, font, theme().muted, area.adjusted(-2, 0, 0, 0));
        area.setLeft(writeCell(next, area.adjusted(gapBeforeCode, 0, 0, 0)) + gapBeforeCode);
    }
    if (cell.code.isEmpty() || area.width() < appearance.widthOf(8))
        return taken.right();
    return write(cell.code, appearance.codeFont, theme().colorOf(Style::Comment), area).right();
}

QFont PagePen::fontOf(const Cell& cell) const
{
    QFont own = font;
    if (cell.isSlower)
        own.setWeight(QFont::DemiBold);
    return own;
}

double PagePen::widthOfCell(const Cell& cell) const
{
    if (cell.frame != Cell::Frame::None)
        return QFontMetricsF(appearance.tagFont).horizontalAdvance(cell.text) + 2 * tagPadding;
    const double more =
        sumOf(cell.more, [&](const Cell& next) { return 2 * gapBeforeCode + std::ceil(widthOfCell(next)) + 1; });
    return more + QFontMetricsF(fontOf(cell)).horizontalAdvance(cell.text) +
           (cell.code.isEmpty() ? 0 : gapBeforeCode + QFontMetricsF(appearance.codeFont).horizontalAdvance(cell.code));
}

double PagePen::writeTag(const QString& text, QRectF area, bool warns) const
{
    const double height = appearance.rowHeight - 3;
    const QRectF tag(
        std::round(area.left()) + 0.5, std::round(area.center().y() - height / 2) + 0.5,
        std::ceil(std::min(area.width(), QFontMetricsF(appearance.tagFont).horizontalAdvance(text) + 2 * tagPadding)),
        height);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(warns ? mixed(theme().background, warningColor, 0.7)
                         : mixed(theme().background, theme().muted, 0.5));
    painter.setBrush(warns ? mixed(theme().background, warningColor, 0.15) : QBrush());
    painter.drawRoundedRect(tag, height / 2, height / 2);
    painter.restore();
    write(text, appearance.tagFont, warns ? theme().text : theme().muted,
          tag.adjusted(tagPadding - 1, 0, 1 - tagPadding, 0), Qt::AlignHCenter);
    return tag.right();
}

void PagePen::drawFold(const void* fold, bool startsOpen, QPointF centre, QRectF handle)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    paintChevron(painter, centre, isOpen(fold, startsOpen), theme().muted);
    painter.restore();
    if (medium == Medium::Screen)
        layout.links.push_back({.area = handle, .fold = fold, .choice = isOpen(fold, startsOpen) ? 0 : 1});
}

} // namespace asmheat
