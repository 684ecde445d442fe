#include "widgets/paint/section_painters.h"

#include <numeric>

namespace asmheat {

void paintIterations(QPainter& painter, const Figure& figure, const CodeTheme& theme, QRectF area)
{
    constexpr double radius = 2.5;
    std::vector<double> scores = figure.warmups;
    appendTo(scores, figure.iterations);
    const double mean = std::reduce(figure.iterations.begin(), figure.iterations.end()) / countOf(figure.iterations);
    // The first warm-up may be a hundred times as slow, and a steady score must not look wild.
    const auto [least, most] = std::ranges::minmax(scores);
    const double low = std::clamp(least, 0.0, std::abs(0.9 * mean));
    const double high =
        std::clamp(most, 1.1 * std::abs(mean), std::max(3 * std::abs(mean), std::ranges::max(figure.iterations)));
    if (high <= low)
        return;
    area.adjust(radius, radius, -radius, -radius);
    const auto heightOf = [&](double score) {
        return area.bottom() - area.height() * (std::clamp(score, low, high) - low) / (high - low);
    };
    painter.save();
    painter.setPen(QPen(theme.rule, 1, Qt::DashLine));
    painter.drawLine(QLineF(area.left(), heightOf(mean), area.right(), heightOf(mean)));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.accent);
    for (const int index : indicesOf(scores)) {
        painter.setBrush(index < countOf(figure.warmups) ? theme.background : theme.accent);
        painter.drawEllipse(
            QPointF(area.left() + area.width() * index / (countOf(scores) - 1), heightOf(scores[index])), radius,
            radius);
    }
    painter.restore();
}

} // namespace asmheat
