#include "widgets/paint/flame_painter.h"

#include "core/support/text.h"
#include "widgets/paint/colors.h"

#include <QPainter>

namespace asmheat {

namespace {

constexpr double flameMargin = 14;

double flameHeight(const Look& look)
{
    return look.rowHeight + 3;
}

} // namespace

double heightOfFlames(const Flames& flames, const Look& look)
{
    return flames.depths * flameHeight(look) + 4;
}

QRectF areaOfFlame(const Flames::Box& box, const Look& look, double width)
{
    const double room = width - 2 * flameMargin;
    return {flameMargin + box.left * room, 2 + box.depth * flameHeight(look), std::max(1.0, box.width * room - 1),
            flameHeight(look) - 1};
}

void paintFlames(QPainter& painter, const Flames& flames, const Look& look, double width, std::optional<int> chosenBox)
{
    const QFontMetricsF metrics(look.textFont);
    painter.setFont(look.textFont);
    for (const Flames::Box& box : flames.boxes) {
        // The colour tells what a method costs by itself, as the width does with its callees.
        const QColor fill = box.node ? look.theme.heat(0.14 + 0.7 * std::sqrt(box.own)) : look.theme.rule;
        const QRectF area = areaOfFlame(box, look, width);
        painter.fillRect(area, fill);
        const QString whole = box.title + u"  "_s + box.amount;
        const double room = area.width() - 10;
        painter.setPen(inkOn(fill));
        if (room > look.widthOf(7))
            painter.drawText(area.topLeft() + QPointF(5, look.baseline + 1),
                             metrics.horizontalAdvance(whole) <= room
                                 ? whole
                                 : metrics.elidedText(box.title, Qt::ElideMiddle, room));
    }
    if (chosenBox) {
        painter.setPen(QPen(look.theme.accent, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(areaOfFlame(flames.boxes[*chosenBox], look, width));
    }
}

} // namespace asmheat
