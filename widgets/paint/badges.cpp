#include "widgets/paint/badges.h"

#include "core/support/text.h"
#include "core/wording/names.h"
#include "widgets/paint/colors.h"

#include <QPainter>

namespace asmheat {

QColor seriesColor(int index)
{
    // Okabe and Ito's palette, with a brown and a violet for its black and yellow.
    static constexpr std::array<QRgb, 8> colors{0x0072b2, 0x009e73, 0x56b4e9, 0xcc79a7,
                                                0xe69f00, 0x8c6d31, 0xd55e00, 0x7b68c8};
    return {colors.at(index % colors.size())};
}

void paintShapeBadge(QPainter& painter, int shape, QRectF area, QFont font)
{
    const double radius = QFontInfo(font).pixelSize() * 0.62;
    const QColor fill = seriesColor(shape);
    font.setPixelSize(qRound(radius * 1.25));
    font.setBold(true);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawEllipse(area.center(), radius, radius);
    painter.setPen(contrast(fill, Qt::white) >= 3 ? QColor(Qt::white) : inkOn(fill));
    painter.setFont(font);
    const QFontMetricsF metrics(font);
    painter.drawText(area.center() + QPointF(-metrics.horizontalAdvance(shapeName(shape)), metrics.capHeight()) / 2,
                     shapeName(shape));
    painter.restore();
}

void paintShareBar(QPainter& painter, double percent, QRectF area, QFont font, const CodeTheme& theme)
{
    painter.fillRect(area, mixed(theme.background, theme.text, 0.07));
    painter.fillRect(
        QRectF(area.topLeft(), QSizeF(std::clamp(area.width() * percent / 100, 1.0, area.width()), area.height())),
        theme.heat(0.36));
    font.setFeature("tnum", 1);
    painter.setFont(font);
    painter.setPen(theme.text);
    painter.drawText(area.adjusted(0, 0, -3, 0), static_cast<int>(Qt::AlignRight | Qt::AlignVCenter) | Qt::TextDontClip,
                     fixed(percent, 2) + u'%');
}

double shareBarWidth(QFont font)
{
    font.setFeature("tnum", 1);
    return QFontMetricsF(font).horizontalAdvance(u"100.00%"_s) + 6;
}

void paintChevron(QPainter& painter, QPointF centre, bool isOpen, const QColor& color)
{
    const QPolygonF down{{-3.5, -1.75}, {0, 1.75}, {3.5, -1.75}};
    painter.setPen(QPen(color, 1.3));
    painter.drawPolyline(QTransform().rotate(isOpen ? 0 : -90).map(down).translated(centre));
}

} // namespace asmheat
