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

class ChartPainter
{
public:
    ChartPainter(QPainter& painter, const Chart& chart, const Appearance& appearance, QRectF area)
        : m_painter(painter)
        , m_chart(chart)
        , m_theme(appearance.theme)
        , m_metrics(appearance.textFont)
        , m_row(appearance.rowHeight)
        , m_area(area)
    {
        painter.setFont(appearance.textFont);
    }

    void paintLines()
    {
        const ScoreAxis axis(m_chart);
        const double labels =
            widestOf(m_chart.series | std::views::transform(&Chart::Series::label), m_area.width() / 4);
        const double left = widestOf(axis.ticks | std::views::transform(&ScoreAxis::textOf), m_area.width() / 4) + 10;
        const QRectF field = m_area.adjusted(left, 1.4 * m_row, -labels - 14, -2 * m_row - 4);
        const double inset = std::min(field.width() / 8, std::max(24.0, widestOf(m_chart.ticks, field.width()) / 2));
        const auto xOf = [&](int tick) {
            return field.left() + inset + m_chart.positions[tick] * (field.width() - 2 * inset);
        };
        const auto yOf = [&](double value) { return field.bottom() - axis.shareOf(value) * field.height(); };

        write(m_chart.unit, m_theme.muted, {m_area.left(), m_area.top(), m_area.width(), m_row});
        write(m_chart.axisTitle, m_theme.muted, {field.left(), m_area.bottom() - m_row, field.width(), m_row},
              Qt::AlignHCenter);
        for (const double tick : axis.ticks) {
            m_painter.fillRect(QRectF(field.left(), std::round(yOf(tick)), field.width(), 1), m_theme.rule);
            write(ScoreAxis::textOf(tick), m_theme.muted, {m_area.left(), yOf(tick) - m_row / 2, left - 8, m_row},
                  Qt::AlignRight);
        }
        for (double taken = m_area.left(); const int tick : indicesOf(m_chart.ticks)) {
            const double width = std::min(m_metrics.horizontalAdvance(m_chart.ticks[tick]) + 2, field.width() / 3);
            if (xOf(tick) - width / 2 < taken)
                continue;
            write(m_chart.ticks[tick], m_theme.muted, {xOf(tick) - width / 2, field.bottom() + 4, width, m_row});
            taken = xOf(tick) + width / 2 + 8;
        }

        std::multimap<double, int> ends;
        for (const int index : indicesOf(m_chart.series)) {
            QPolygonF points;
            for (const int tick : indicesOf(m_chart.ticks)) {
                if (const auto value = m_chart.series[index].values[tick])
                    points << QPointF(xOf(tick), yOf(*value));
            }
            paintLine(points, index);
            ends.emplace(points.back().y(), index);
        }
        // Each name stands at the end of its line, as far as its neighbours allow.
        double top = m_area.top();
        for (double below = m_metrics.height() * countOf(ends); const auto& [y, index] : ends) {
            top = std::max(top, std::min(y - m_metrics.height() / 2, m_area.bottom() - below));
            write(m_chart.series[index].label, colorOf(index),
                  {field.right() + 10, top, labels + 2, m_metrics.height()});
            top += m_metrics.height();
            below -= m_metrics.height();
        }
    }

    void paintBars()
    {
        std::vector<std::tuple<QString, int, double>> bars;
        for (const int tick : indicesOf(m_chart.ticks)) {
            for (const int index : indicesOf(m_chart.series)) {
                if (const auto value = m_chart.series[index].values[tick])
                    bars.emplace_back(dotted({m_chart.ticks[tick], m_chart.series[index].label}), index, *value);
            }
        }
        const double left = m_area.left() + widestOf(bars | std::views::elements<0>, m_area.width() / 2.5) + 12;
        const double room =
            std::min(m_area.right() - left - m_metrics.horizontalAdvance(u"0000000 "_s + m_chart.unit), 30 * m_row);
        const double most = std::max(std::ranges::max(valuesInChart(m_chart)), m_chart.reference.value_or(0));
        for (double top = m_area.top(); const auto& [label, index, value] : bars) {
            const QRectF bar(left, top + 3, std::max(1.0, room * value / most), m_row - 5);
            write(label, m_theme.text, {m_area.left(), top, left - m_area.left() - 10, m_row}, Qt::AlignRight);
            m_painter.fillRect(bar, mixed(seriesColor(m_chart.reference ? 0 : index), m_theme.background, 0.25));
            const double end = std::max(bar.right(), left + room * m_chart.reference.value_or(0) / most) + 8;
            write(m_chart.reference ? factorText(value) + u" ×"_s : scoreNumber(value) + u' ' + m_chart.unit,
                  m_theme.muted, {end, top, m_area.right() - end, m_row});
            top += m_row;
        }
        if (m_chart.reference)
            m_painter.fillRect(
                QRectF(std::round(left + room * *m_chart.reference / most), m_area.top(), 1, m_area.height()),
                m_theme.text);
    }

private:
    QColor colorOf(int series) const
    {
        // The first few are those that differ most.
        static constexpr std::array order{0, 6, 1, 7, 3, 4, 2, 5};
        return legibleOn(seriesColor(order.at(series % order.size())), m_theme.background);
    }

    double widestOf(std::ranges::range auto&& texts, double most) const
    {
        double widest = 0;
        for (const QString& text : texts)
            widest = std::max(widest, m_metrics.horizontalAdvance(text));
        return std::min(std::ceil(widest), most);
    }

    void write(const QString& text, const QColor& color, QRectF area, Qt::Alignment alignment = Qt::AlignLeft) const
    {
        m_painter.setPen(color);
        m_painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip,
                           m_metrics.elidedText(text, Qt::ElideMiddle, area.width() + 1));
    }

    void paintLine(const QPolygonF& points, int series) const
    {
        static constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
        m_painter.setPen(QPen(colorOf(series), 1.8, styles.at(series % styles.size())));
        m_painter.drawPolyline(points);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colorOf(series));
        for (const QPointF& point : points)
            m_painter.drawEllipse(point, 3.5, 3.5);
    }

    QPainter& m_painter;
    const Chart& m_chart;
    const CodeTheme& m_theme;
    QFontMetricsF m_metrics;
    double m_row;
    QRectF m_area;
};

} // namespace

double heightOfChart(const Chart& chart, const Appearance& appearance)
{
    constexpr int rowsOfLines = 13;
    return appearance.rowHeight * (chart.positions.empty() ? countOf(valuesInChart(chart)) : rowsOfLines);
}

void paintChart(QPainter& painter, const Chart& chart, const Appearance& appearance, QRectF area)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (ChartPainter own(painter, chart, appearance, area); chart.positions.empty())
        own.paintBars();
    else
        own.paintLines();
    painter.restore();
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
