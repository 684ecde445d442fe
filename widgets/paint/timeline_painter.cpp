#include "core/support/text.h"
#include "widgets/paint/colors.h"
#include "widgets/paint/section_painters.h"

#include <QPainterPath>

namespace asmheat {
namespace {

void paintLane(const PagePen& pen, const Timeline::Lane& lane, QRectF area)
{
    // Threads that share a lane can take several cores.
    const double full = std::max(1.0F, std::ranges::max(lane.activity) / 1.25F);
    const double step = area.width() / countOf(lane.activity);
    QPolygonF outline{area.bottomLeft()};
    for (const int index : indicesOf(lane.activity)) {
        const double top = area.bottom() - area.height() * std::fmin(1.0, lane.activity[index] / full);
        outline << QPointF(area.left() + index * step, top) << QPointF(area.left() + (index + 1) * step, top);
    }
    QPainterPath path;
    path.addPolygon(outline << area.bottomRight());
    pen.painter.fillRect(area, pen.theme().shade);
    pen.painter.fillPath(path, mixed(pen.theme().background, lane.isOfJvm ? pen.theme().muted : pen.theme().accent,
                                     lane.amount.isEmpty() ? 0.2 : 0.7));
}

void paintAxis(const PagePen& pen, double seconds, QRectF area)
{
    const double rough = seconds * pen.appearance.widthOf(10) / area.width();
    const double power = std::pow(10, std::floor(std::log10(rough)));
    static constexpr std::array steps{2.0, 5.0, 10.0};
    const double tick = power * *std::lower_bound(steps.begin(), steps.end() - 1, rough / power);
    for (int index = 0; index * tick < seconds - rough / 2; ++index) {
        const double x = std::round(area.left() + area.width() * index * tick / seconds);
        pen.painter.fillRect(QRectF(x, area.top(), 1, 5), pen.theme().muted);
        pen.write(QString::number(index * tick) + u" s"_s, pen.appearance.textFont, pen.theme().muted,
                  QRectF(QPointF(x + 4, area.top()), area.bottomRight()));
    }
}

} // namespace

void paintSection(PagePen& pen, const Timeline& timeline)
{
    double labels = 0;
    for (const Timeline::Lane& lane : timeline.lanes)
        labels = std::clamp(pen.widthOfCell(lane.label) + 14, labels, std::max(labels, pen.width / 4));
    const double amounts = pen.appearance.widthOf(9);
    QRectF field;
    for (const Timeline::Lane& lane : timeline.lanes) {
        const QRectF row = pen.take(pen.appearance.rowHeight);
        pen.writeCell(lane.label, QRectF(row.topLeft(), QSizeF(labels - 8, row.height())));
        pen.write(lane.amount, pen.font, pen.theme().muted, row, Qt::AlignRight);
        paintLane(pen, lane, row.adjusted(labels, 1, -amounts, -2));
        field |= row.adjusted(labels, 0, -amounts, 0);
    }
    if (field.isEmpty() || timeline.seconds <= 0)
        return;
    paintAxis(pen, timeline.seconds, pen.take(pen.appearance.rowHeight).adjusted(labels, 0, -amounts, 0));

    const auto xOf = [&](double time) {
        return field.left() + field.width() * std::clamp(time / timeline.seconds, 0.0, 1.0);
    };
    if (const Slice& slice = timeline.slice; slice.from || slice.to) {
        const QRectF chosen(QPointF(xOf(slice.from.value_or(0)), field.top()),
                            QPointF(xOf(slice.to.value_or(timeline.seconds)), field.bottom()));
        QColor veil = pen.theme().background;
        veil.setAlphaF(0.65F);
        pen.painter.fillRect(QRectF(field.topLeft(), chosen.bottomLeft()), veil);
        pen.painter.fillRect(QRectF(chosen.topRight(), field.bottomRight()), veil);
        for (const double x : {chosen.left(), chosen.right()})
            pen.painter.fillRect(QRectF(x - 0.5, field.top(), 1.5, field.height()), pen.theme().text);
    }
    pen.layout.timeline = {field, &timeline};
    pen.layout.toolTips.emplace_back(field, u"Drag to limit every view to a part of the time"_s);
}

} // namespace asmheat
