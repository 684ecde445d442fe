#include "core/support/text.h"
#include "core/wording/names.h"
#include "widgets/paint/badges.h"
#include "widgets/paint/colors.h"
#include "widgets/paint/section_painters.h"

#include <QtMath>

namespace asmheat {
namespace {

std::vector<double> valuesInChart(const Chart& chart)
{
    std::vector<double> all;
    for (const auto& value : chart.series | std::views::transform(&Chart::Series::values) | std::views::join) {
        if (value)
            all.push_back(*value);
    }
    return all;
}

/// The axis of the scores. It is logarithmic where they span more than a straight one could show.
struct ScoreAxis
{
    explicit ScoreAxis(const Chart& chart)
    {
        constexpr double widestStraight = 20;
        const auto [least, most] = std::ranges::minmax(valuesInChart(chart));
        isLogarithmic = most > widestStraight * least;
        if (isLogarithmic) {
            const int stride = 1 + qFloor(std::log10(most / least) / 6);
            for (int power = qFloor(std::log10(least)); ticks.empty() || ticks.back() < most; power += stride)
                ticks.push_back(std::pow(10, power));
            return;
        }
        // Ratios lie near 1, where a line from zero would be flat.
        const double low = chart.reference ? std::min(least, 0.95) : 0;
        const double high = chart.reference ? std::max(most, 1.05) : most;
        const double power = std::pow(10, std::floor(std::log10((high - low) / 4)));
        const double step =
            power * *std::ranges::find_if(steps, [&](double each) { return each * power >= (high - low) / 4.01; });
        for (int number = qFloor(low / step); ticks.empty() || ticks.back() < high; ++number)
            ticks.push_back(number * step);
    }

    double shareOf(double value) const
    {
        return isLogarithmic ? std::log(value / ticks.front()) / std::log(ticks.back() / ticks.front())
                             : (value - ticks.front()) / (ticks.back() - ticks.front());
    }

    static QString textOf(double tick)
    {
        return tick >= 1000 && tick < 1e15 ? grouped(qRound64(tick)) : QString::number(tick);
    }

    static constexpr std::array<double, 4> steps{1, 2, 5, 10};
    bool isLogarithmic = false;
    std::vector<double> ticks;
};

QColor colorOfLine(const PagePen& pen, int series)
{
    // The first few are those that differ most.
    static constexpr std::array order{0, 6, 1, 7, 3, 4, 2, 5};
    return legibleOn(seriesColor(order.at(series % order.size())), pen.theme().background);
}

double widestLabel(const PagePen& pen, std::ranges::range auto&& texts, double most)
{
    const QFontMetricsF metrics(pen.appearance.textFont);
    double widest = 0;
    for (const QString& text : texts)
        widest = std::max(widest, metrics.horizontalAdvance(text));
    return std::min(std::ceil(widest), most);
}

void writeLabel(const PagePen& pen, const QString& text, const QColor& color, QRectF area,
                Qt::Alignment alignment = Qt::AlignLeft)
{
    pen.painter.setPen(color);
    pen.painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip,
                         QFontMetricsF(pen.appearance.textFont).elidedText(text, Qt::ElideMiddle, area.width() + 1));
}

void paintChartLine(const PagePen& pen, const QPolygonF& points, int series)
{
    static constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    pen.painter.setPen(QPen(colorOfLine(pen, series), 1.8, styles.at(series % styles.size())));
    pen.painter.drawPolyline(points);
    pen.painter.setPen(Qt::NoPen);
    pen.painter.setBrush(colorOfLine(pen, series));
    for (const QPointF& point : points)
        pen.painter.drawEllipse(point, 3.5, 3.5);
}

void paintChartLines(const PagePen& pen, const Chart& chart, QRectF area)
{
    const QFontMetricsF metrics(pen.appearance.textFont);
    const double row = pen.appearance.rowHeight;
    const ScoreAxis axis(chart);
    const double labels =
        widestLabel(pen, chart.series | std::views::transform(&Chart::Series::label), area.width() / 4);
    const double left = widestLabel(pen, axis.ticks | std::views::transform(&ScoreAxis::textOf), area.width() / 4) + 10;
    const QRectF field = area.adjusted(left, 1.4 * row, -labels - 14, -2 * row - 4);
    const double inset = std::min(field.width() / 8, std::max(24.0, widestLabel(pen, chart.ticks, field.width()) / 2));
    const auto xOf = [&](int tick) {
        return field.left() + inset + chart.positions[tick] * (field.width() - 2 * inset);
    };
    const auto yOf = [&](double value) { return field.bottom() - axis.shareOf(value) * field.height(); };

    writeLabel(pen, chart.unit, pen.theme().muted, {area.left(), area.top(), area.width(), row});
    writeLabel(pen, chart.axisTitle, pen.theme().muted, {field.left(), area.bottom() - row, field.width(), row},
               Qt::AlignHCenter);
    for (const double tick : axis.ticks) {
        pen.painter.fillRect(QRectF(field.left(), std::round(yOf(tick)), field.width(), 1), pen.theme().rule);
        writeLabel(pen, ScoreAxis::textOf(tick), pen.theme().muted, {area.left(), yOf(tick) - row / 2, left - 8, row},
                   Qt::AlignRight);
    }
    for (double taken = area.left(); const int tick : indicesOf(chart.ticks)) {
        const double width = std::min(metrics.horizontalAdvance(chart.ticks[tick]) + 2, field.width() / 3);
        if (xOf(tick) - width / 2 < taken)
            continue;
        writeLabel(pen, chart.ticks[tick], pen.theme().muted, {xOf(tick) - width / 2, field.bottom() + 4, width, row});
        taken = xOf(tick) + width / 2 + 8;
    }

    std::multimap<double, int> ends;
    for (const int index : indicesOf(chart.series)) {
        QPolygonF points;
        for (const int tick : indicesOf(chart.ticks)) {
            if (const auto value = chart.series[index].values[tick])
                points << QPointF(xOf(tick), yOf(*value));
        }
        paintChartLine(pen, points, index);
        ends.emplace(points.back().y(), index);
    }
    // Each name stands at the end of its line, as far as its neighbours allow.
    double top = area.top();
    for (double below = metrics.height() * countOf(ends); const auto& [y, index] : ends) {
        top = std::max(top, std::min(y - metrics.height() / 2, area.bottom() - below));
        writeLabel(pen, chart.series[index].label, colorOfLine(pen, index),
                   {field.right() + 10, top, labels + 2, metrics.height()});
        top += metrics.height();
        below -= metrics.height();
    }
}

void paintChartBars(const PagePen& pen, const Chart& chart, QRectF area)
{
    const QFontMetricsF metrics(pen.appearance.textFont);
    const double row = pen.appearance.rowHeight;
    std::vector<std::tuple<QString, int, double>> bars;
    for (const int tick : indicesOf(chart.ticks)) {
        for (const int index : indicesOf(chart.series)) {
            if (const auto value = chart.series[index].values[tick])
                bars.emplace_back(dotted({chart.ticks[tick], chart.series[index].label}), index, *value);
        }
    }
    const double left = area.left() + widestLabel(pen, bars | std::views::elements<0>, area.width() / 2.5) + 12;
    const double room = std::min(area.right() - left - metrics.horizontalAdvance(u"0000000 "_s + chart.unit), 30 * row);
    const double most = std::max(std::ranges::max(valuesInChart(chart)), chart.reference.value_or(0));
    for (double top = area.top(); const auto& [label, index, value] : bars) {
        const QRectF bar(left, top + 3, std::max(1.0, room * value / most), row - 5);
        writeLabel(pen, label, pen.theme().text, {area.left(), top, left - area.left() - 10, row}, Qt::AlignRight);
        pen.painter.fillRect(bar, mixed(seriesColor(chart.reference ? 0 : index), pen.theme().background, 0.25));
        const double end = std::max(bar.right(), left + room * chart.reference.value_or(0) / most) + 8;
        writeLabel(pen, chart.reference ? factorText(value) + u" ×"_s : scoreNumber(value) + u' ' + chart.unit,
                   pen.theme().muted, {end, top, area.right() - end, row});
        top += row;
    }
    if (chart.reference)
        pen.painter.fillRect(QRectF(std::round(left + room * *chart.reference / most), area.top(), 1, area.height()),
                             pen.theme().text);
}

} // namespace

void paintSection(PagePen& pen, const Chart& chart)
{
    constexpr int rowsOfLines = 13;
    const bool hasBars = chart.positions.empty();
    const QRectF area = pen.take(pen.appearance.rowHeight * (hasBars ? countOf(valuesInChart(chart)) : rowsOfLines));
    if (!area.intersects(pen.exposed))
        return;
    pen.painter.save();
    pen.painter.setRenderHint(QPainter::Antialiasing);
    pen.painter.setFont(pen.appearance.textFont);
    if (hasBars)
        paintChartBars(pen, chart, area);
    else
        paintChartLines(pen, chart, area);
    pen.painter.restore();
}

void paintForkDots(QPainter& painter, const ForkDots& dots, const CodeTheme& theme, QRectF area)
{
    const double radius = std::min(3.5, area.height() / (2 * countOf(dots) + 4));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const int row : indicesOf(dots)) {
        const double y = std::round(area.top() + area.height() * (row + 1) / (countOf(dots) + 1));
        const bool isEarlier = row + 1 < countOf(dots);
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), theme.rule);
        painter.setPen(isEarlier ? theme.muted : theme.accent);
        painter.setBrush(isEarlier ? QBrush() : theme.accent);
        for (const double dot : dots[row])
            painter.drawEllipse(QPointF(area.left() + radius + dot * (area.width() - 2 * radius), y + 0.5), radius,
                                radius);
    }
    painter.restore();
}

} // namespace asmheat
