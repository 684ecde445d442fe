#include "core/support/text.h"
#include "core/wording/names.h"
#include "widgets/paint/badges.h"
#include "widgets/paint/colors.h"
#include "widgets/paint/section_painters.h"

#include <QPainter>

namespace asmheat {

namespace {

struct Axis
{
    double low;
    double high;
    double tick;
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

class PlotPainter
{
public:
    PlotPainter(QPainter& painter, const Plot& plot, const Appearance& appearance, QRectF area)
        : m_painter(painter)
        , m_plot(plot)
        , m_appearance(appearance)
        , m_axis(axisFor(plot))
        , m_field(area.adjusted(QFontMetricsF(appearance.textFont).horizontalAdvance(tickText(m_axis.high)) + 10, 4, 0,
                                -2 * appearance.rowHeight - 2))
    {
    }

    std::vector<PlacedLink> run()
    {
        m_painter.setFont(m_appearance.textFont);
        paintGrid();
        std::vector<PlacedLink> links;
        const double width = m_field.width() / countOf(m_plot.series);
        for (const int index : indicesOf(m_plot.series)) {
            const QRectF column(m_field.left() + index * width, m_field.top(), width,
                                m_field.height() + m_appearance.rowHeight + 2);
            paintSeries(m_plot.series[index], column);
            links.push_back({column, m_plot.series[index].link});
        }
        m_painter.setPen(m_appearance.theme.muted);
        m_painter.drawText(QRectF(m_field.left(), m_field.bottom() + m_appearance.rowHeight + 2, m_field.width(),
                                  m_appearance.rowHeight),
                           Qt::AlignRight | Qt::AlignVCenter,
                           dotted({u"hollow: warm-up"_s, m_hasOutliers ? u"triangle: off the scale"_s : QString(),
                                   m_plot.mean ? u"dashed: the score"_s : QString(),
                                   m_plot.error ? u"band: its error"_s : QString()}));
        return links;
    }

private:
    QString tickText(double value) const { return fixed(value, std::clamp(-qFloor(std::log10(m_axis.tick)), 0, 6)); }

    double yOf(double value) const
    {
        return m_field.bottom() -
               std::clamp((value - m_axis.low) / (m_axis.high - m_axis.low), 0.0, 1.0) * m_field.height();
    }

    void paintGrid()
    {
        const CodeTheme& theme = m_appearance.theme;
        if (m_plot.mean && m_plot.error) {
            m_painter.fillRect(QRectF(QPointF(m_field.left(), yOf(*m_plot.mean + *m_plot.error)),
                                      QPointF(m_field.right(), yOf(*m_plot.mean - *m_plot.error))),
                               mixed(theme.background, theme.accent, 0.06));
        }
        m_painter.setPen(theme.muted);
        for (auto step = std::llround(std::ceil(m_axis.low / m_axis.tick));
             static_cast<double>(step) * m_axis.tick <= m_axis.high; ++step) {
            const double value = static_cast<double>(step) * m_axis.tick;
            const double y = std::round(yOf(value));
            m_painter.fillRect(QRectF(m_field.left(), y, m_field.width(), 1), theme.rule);
            m_painter.drawText(QRectF(0, y - 20, m_field.left() - 8, 40), Qt::AlignRight | Qt::AlignVCenter,
                               tickText(value));
        }
        if (m_plot.mean) {
            m_painter.setPen(QPen(theme.arrow, 1, Qt::DashLine));
            m_painter.drawLine(QLineF(m_field.left(), yOf(*m_plot.mean), m_field.right(), yOf(*m_plot.mean)));
        }
    }

    void paintSeries(const Plot::Series& series, QRectF column)
    {
        std::vector<double> values = series.warmups;
        appendTo(values, series.iterations);
        const QColor color = series.shape ? seriesColor(*series.shape) : m_appearance.theme.muted;
        const double spacing = std::min(column.width() * 0.8 / countOf(values), 28.0);
        const double radius = std::clamp(spacing * 0.35, 1.6, 3.6);
        QPolygonF points;
        for (const int index : indicesOf(values))
            points << QPointF(column.center().x() + (index - (countOf(values) - 1) / 2.0) * spacing,
                              yOf(values[index]));

        m_painter.setPen(QPen(mixed(color, m_appearance.theme.background, 0.55), 1));
        m_painter.drawPolyline(points);
        m_painter.setPen(QPen(color, 1.2));
        for (const int index : indicesOf(values)) {
            m_painter.setBrush(index < countOf(series.warmups) ? m_appearance.theme.background : color);
            const double beyond = values[index] > m_axis.high ? -radius : radius;
            if (values[index] >= m_axis.low && values[index] <= m_axis.high) {
                m_painter.drawEllipse(points[index], radius, radius);
            } else {
                m_painter.drawPolygon(
                    QPolygonF{{0, beyond}, {radius, -beyond}, {-radius, -beyond}}.translated(points[index]));
                m_hasOutliers = true;
            }
        }

        const QString shape = series.shape ? shapeName(*series.shape) : QString();
        for (const QString& label : {dotted({series.label, shape}), series.label.section(u' ', -1) + shape, shape}) {
            if (QFontMetricsF(m_appearance.textFont).horizontalAdvance(label) + 3 > column.width())
                continue;
            m_painter.setPen(m_appearance.theme.text);
            m_painter.drawText(column, Qt::AlignHCenter | Qt::AlignBottom, label);
            break;
        }
    }

    QPainter& m_painter;
    const Plot& m_plot;
    const Appearance& m_appearance;
    Axis m_axis;
    QRectF m_field;
    bool m_hasOutliers = false;
};

} // namespace

std::vector<PlacedLink> paintPlot(QPainter& painter, const Plot& plot, const Appearance& appearance, QRectF area)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<PlacedLink> links = PlotPainter(painter, plot, appearance, area).run();
    painter.restore();
    return links;
}

} // namespace asmheat
