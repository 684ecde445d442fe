#include "core/support/text.h"
#include "core/wording/names.h"
#include "widgets/paint/badges.h"
#include "widgets/paint/colors.h"
#include "widgets/paint/section_painters.h"

namespace asmheat {

namespace {

struct Axis
{
    double low;
    double high;
    double tick;
    /// What it spans on the page.
    QRectF field;

    bool covers(double value) const { return value >= low && value <= high; }
    QString textOf(double value) const { return fixed(value, std::clamp(-qFloor(std::log10(tick)), 0, 6)); }
    double yOf(double value) const
    {
        return field.bottom() - std::clamp((value - low) / (high - low), 0.0, 1.0) * field.height();
    }
};

/// Covers every measured iteration. A slow first warm-up must not flatten the rest, so those may fall outside.
Axis axisFor(const Plot& plot)
{
    std::vector<double> measured;
    std::vector<double> warmups;
    for (const Plot::Series& series : plot.series) {
        appendTo(measured, series.iterations);
        appendTo(warmups, series.warmups);
    }
    auto [low, high] = std::ranges::minmax(measured.empty() ? warmups : measured);
    const double reach = std::max({2 * (high - low), high * 0.1, 1e-3});
    const double lowest = low - reach;
    const double highest = high + reach;
    for (const double value : warmups) {
        low = value >= lowest ? std::min(low, value) : low;
        high = value <= highest ? std::max(high, value) : high;
    }
    const double margin = std::max({(high - low) * 0.1, reach * 0.02, plot.resolution});
    const double rough = std::max((high - low + 2 * margin) / 4, plot.resolution);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double tick =
        power * std::ranges::min({1, 2, 5}, {}, [&](int step) { return std::abs(step - rough / power); });
    return {std::max(0.0, low - margin), high + margin, tick};
}

void paintPlotGrid(const PagePen& pen, const Plot& plot, const Axis& axis)
{
    const CodeTheme& theme = pen.theme();
    if (plot.mean && plot.error) {
        pen.painter.fillRect(QRectF(QPointF(axis.field.left(), axis.yOf(*plot.mean + *plot.error)),
                                    QPointF(axis.field.right(), axis.yOf(*plot.mean - *plot.error))),
                             mixed(theme.background, theme.accent, 0.06));
    }
    pen.painter.setPen(theme.muted);
    for (auto step = std::llround(std::ceil(axis.low / axis.tick)); static_cast<double>(step) * axis.tick <= axis.high;
         ++step) {
        const double value = static_cast<double>(step) * axis.tick;
        const double y = std::round(axis.yOf(value));
        pen.painter.fillRect(QRectF(axis.field.left(), y, axis.field.width(), 1), theme.rule);
        pen.painter.drawText(QRectF(0, y - 20, axis.field.left() - 8, 40), Qt::AlignRight | Qt::AlignVCenter,
                             axis.textOf(value));
    }
    if (plot.mean) {
        pen.painter.setPen(QPen(theme.arrow, 1, Qt::DashLine));
        pen.painter.drawLine(QLineF(axis.field.left(), axis.yOf(*plot.mean), axis.field.right(), axis.yOf(*plot.mean)));
    }
}

/// Returns whether any score is off the scale.
bool paintPlotSeries(const PagePen& pen, const Plot::Series& series, const Axis& axis, QRectF column)
{
    std::vector<double> values = series.warmups;
    appendTo(values, series.iterations);
    const QColor color = series.shape ? seriesColor(*series.shape) : pen.theme().muted;
    const double spacing = std::min(column.width() * 0.8 / countOf(values), 28.0);
    const double radius = std::clamp(spacing * 0.35, 1.6, 3.6);
    QPolygonF points;
    for (const int index : indicesOf(values))
        points << QPointF(column.center().x() + (index - (countOf(values) - 1) / 2.0) * spacing,
                          axis.yOf(values[index]));

    pen.painter.setPen(QPen(mixed(color, pen.theme().background, 0.55), 1));
    pen.painter.drawPolyline(points);
    pen.painter.setPen(QPen(color, 1.2));
    for (const int index : indicesOf(values)) {
        pen.painter.setBrush(index < countOf(series.warmups) ? pen.theme().background : color);
        const double beyond = values[index] > axis.high ? -radius : radius;
        if (axis.covers(values[index]))
            pen.painter.drawEllipse(points[index], radius, radius);
        else
            pen.painter.drawPolygon(
                QPolygonF{{0, beyond}, {radius, -beyond}, {-radius, -beyond}}.translated(points[index]));
    }

    const QString shape = series.shape ? shapeName(*series.shape) : QString();
    for (const QString& label : {dotted({series.label, shape}), series.label.section(u' ', -1) + shape, shape}) {
        if (QFontMetricsF(pen.appearance.textFont).horizontalAdvance(label) + 3 > column.width())
            continue;
        pen.painter.setPen(pen.theme().text);
        pen.painter.drawText(column, Qt::AlignHCenter | Qt::AlignBottom, label);
        break;
    }
    return !std::ranges::all_of(values, [&axis](double value) { return axis.covers(value); });
}

} // namespace

void paintSection(PagePen& pen, const Plot& plot)
{
    const int row = pen.appearance.rowHeight;
    Axis axis = axisFor(plot);
    const double labels = QFontMetricsF(pen.appearance.textFont).horizontalAdvance(axis.textOf(axis.high)) + 10;
    const QRectF field = pen.take(row * 11).adjusted(labels, 4, 0, -2 * row - 2);
    axis.field = field;
    pen.painter.save();
    pen.painter.setRenderHint(QPainter::Antialiasing);
    pen.painter.setFont(pen.appearance.textFont);
    paintPlotGrid(pen, plot, axis);
    const double width = field.width() / countOf(plot.series);
    bool hasOutliers = false;
    for (const int index : indicesOf(plot.series)) {
        const QRectF column(field.left() + index * width, field.top(), width, field.height() + row + 2);
        hasOutliers = paintPlotSeries(pen, plot.series[index], axis, column) || hasOutliers;
        pen.layout.links.push_back({column, plot.series[index].link});
    }
    pen.painter.setPen(pen.theme().muted);
    pen.painter.drawText(
        QRectF(field.left(), field.bottom() + row + 2, field.width(), row), Qt::AlignRight | Qt::AlignVCenter,
        dotted({u"hollow: warm-up"_s, hasOutliers ? u"triangle: off the scale"_s : QString(),
                plot.mean ? u"dashed: the score"_s : QString(), plot.error ? u"band: its error"_s : QString()}));
    pen.painter.restore();
}

} // namespace asmheat
