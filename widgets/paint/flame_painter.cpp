#include "widgets/paint/flame_painter.h"

#include "core/support/text.h"
#include "widgets/paint/colors.h"

#include <QPainter>

namespace asmheat {

namespace {

constexpr double flameMargin = 14;

/// Qt's own patterns are too fine to show behind text, and are not scaled.
void hatch(QPainter& painter, QRectF area, const QColor& color)
{
    constexpr int spacing = 9;
    painter.save();
    painter.setClipRect(area, Qt::IntersectClip);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 3));
    for (int x = 0; x < area.width() + area.height(); x += spacing)
        painter.drawLine(area.bottomLeft() + QPointF(x - area.height(), 0), area.topLeft() + QPointF(x, 0));
    painter.restore();
}

double flameHeight(const Appearance& appearance)
{
    return appearance.rowHeight + 3;
}

} // namespace

double heightOfFlames(const Flames& flames, const Appearance& appearance)
{
    return flames.depths * flameHeight(appearance) + 4;
}

QRectF areaOfFlame(const Flames::Box& box, const Appearance& appearance, double width)
{
    const double room = width - 2 * flameMargin;
    return {flameMargin + box.left * room, 2 + box.depth * flameHeight(appearance), std::max(1.0, box.width * room - 1),
            flameHeight(appearance) - 1};
}

void paintFlames(QPainter& painter, const Flames& flames, const Appearance& appearance, double width,
                 std::optional<int> chosenBox)
{
    const QFontMetricsF metrics(appearance.textFont);
    painter.setFont(appearance.textFont);
    for (const Flames::Box& box : flames.boxes) {
        // The colour tells what a method costs by itself, as the width does with its callees.
        QColor fill = box.isJava ? appearance.theme.heat(0.14 + 0.7 * std::sqrt(box.own)) : appearance.theme.rule;
        if (box.isUsers)
            fill = mixed(appearance.theme.background, appearance.theme.accent, 0.3 + 0.3 * std::sqrt(box.own));
        if (box.change)
            fill = box.change == 0
                       ? appearance.theme.rule
                       : mixed(appearance.theme.background,
                               *box.change > 0 ? deltaColor(true, appearance.theme) : appearance.theme.accent,
                               0.15 + 0.25 * std::abs(*box.change));
        const QRectF area = areaOfFlame(box, appearance, width);
        painter.fillRect(area, fill);
        if (box.isOneSided)
            hatch(painter, area, mixed(fill, appearance.theme.background, 0.5));
        const QString whole = box.title + u"  "_s + box.amount;
        const double room = area.width() - 10;
        painter.setPen(inkOn(fill));
        if (room > appearance.widthOf(7))
            painter.drawText(area.topLeft() + QPointF(5, appearance.baseline + 1),
                             metrics.horizontalAdvance(whole) <= room
                                 ? whole
                                 : metrics.elidedText(box.title, Qt::ElideMiddle, room));
    }
    if (chosenBox) {
        painter.setPen(QPen(appearance.theme.accent, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(areaOfFlame(flames.boxes[*chosenBox], appearance, width));
    }
}

} // namespace asmheat
