#include "widgets/paint/arrow_painter.h"

#include <QPainter>
#include <QPainterPath>

namespace asmheat {

namespace {

/// In the order of drawing, so that what matters more lies on top.
enum class Emphasis : std::uint8_t { Plain, BackEdge, Lit };

struct Stroke
{
    Emphasis emphasis;
    double laneX;
    int source;
    int target;

    auto operator<=>(const Stroke&) const = default;
};

QPen penFor(Emphasis emphasis, const CodeTheme& theme)
{
    const QColor unlit = emphasis == Emphasis::BackEdge ? theme.loopArrow : theme.arrow;
    const QColor color = emphasis == Emphasis::Lit ? theme.accent : unlit;
    return {color, emphasis == Emphasis::Plain ? 1.0 : 2.0, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin};
}

void paintHead(QPainter& painter, QPointF tip, QPointF direction, const QColor& color)
{
    const QPointF across(direction.y() * 0.55, direction.x() * 0.55);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF{tip, tip - direction + across, tip - direction - across});
}

/// The jumps of a bundle that show within `rows`. Of those that only pass through, one at each end draws them all.
std::span<const ArrowBundle::Source> visibleSources(const ArrowBundle& bundle, IndexRange rows)
{
    constexpr std::ptrdiff_t fewSources = 16;
    const auto& sources = bundle.sources;
    const auto first = std::ranges::lower_bound(sources, rows.begin, {}, &ArrowBundle::Source::position);
    const auto last = std::ranges::lower_bound(sources, rows.end, {}, &ArrowBundle::Source::position);
    return {first - std::min(fewSources, first - sources.begin()), last + std::min(fewSources, sources.end() - last)};
}

std::vector<Stroke> strokesIn(const RowTable& table, const ColumnLayout& layout, IndexRange rows, const LitArrows& lit)
{
    // Ends far outside are drawn just outside, which keeps the coordinates small.
    const auto nearby = [rows](int row) { return std::clamp(row, rows.begin - 1, rows.end) - rows.begin; };
    std::vector<Stroke> strokes;
    for (const int lane : indicesOf(table.lanes())) {
        for (const ArrowBundle& bundle : table.bundlesIn(lane, rows)) {
            const bool isAllLit = &bundle == lit.bundle || std::ranges::contains(lit.rows, bundle.target);
            for (const auto [source, isBackEdge] : visibleSources(bundle, rows)) {
                if (std::max(source, bundle.target) < rows.begin || std::min(source, bundle.target) >= rows.end)
                    continue;
                Emphasis emphasis = isBackEdge ? Emphasis::BackEdge : Emphasis::Plain;
                if (isAllLit || std::ranges::contains(lit.rows, source))
                    emphasis = Emphasis::Lit;
                strokes.push_back({emphasis, layout.laneX(lane), nearby(source), nearby(bundle.target)});
            }
        }
    }
    std::ranges::sort(strokes);
    strokes.erase(std::ranges::unique(strokes).begin(), strokes.end());
    return strokes;
}

void paintStroke(QPainter& painter, const Stroke& stroke, const ColumnLayout& layout, const Appearance& appearance)
{
    const QPen pen = penFor(stroke.emphasis, appearance.theme);
    // A line of odd width is sharp only when it runs through the middle of pixels.
    const double nudge = stroke.emphasis == Emphasis::Plain ? 0.5 : 0;
    const auto yOf = [&](int row) {
        return row * appearance.rowHeight + std::floor(appearance.rowHeight / 2.0) + nudge;
    };
    const double radius = layout.laneWidth / 2;
    const double x = stroke.laneX + nudge;
    const double toY = yOf(stroke.target);
    const double fromY = yOf(stroke.source) + (stroke.source == stroke.target ? 2 * radius : 0);
    const double turn = toY > fromY ? radius : -radius;
    const double headLength = layout.laneWidth * 0.75;

    QPainterPath path({layout.tipX() - 1, fromY});
    path.lineTo(x + radius, fromY);
    path.quadTo(x, fromY, x, fromY + turn);
    path.lineTo(x, toY - turn);
    path.quadTo(x, toY, x + radius, toY);
    path.lineTo(layout.tipX() - headLength, toY);
    painter.strokePath(path, pen);
    paintHead(painter, {layout.tipX(), toY}, {headLength, 0}, pen.color());
}

} // namespace

void paintArrows(QPainter& painter, const RowTable& table, const ColumnLayout& layout, const Appearance& appearance,
                 IndexRange rows, const LitArrows& lit)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(QRectF(layout.gutter.left, 0, layout.gutter.width, rows.size() * appearance.rowHeight),
                        Qt::IntersectClip);
    for (const Stroke& stroke : strokesIn(table, layout, rows, lit))
        paintStroke(painter, stroke, layout, appearance);
    painter.restore();
}

void paintShortArrow(QPainter& painter, ShortArrow shortArrow, const ColumnLayout& layout, const Appearance& appearance,
                     double top)
{
    if (shortArrow == ShortArrow::None)
        return;
    const double y = top + std::floor(appearance.rowHeight / 2.0) + 0.5;
    const double x = layout.tipX() - layout.laneWidth + 0.5;
    const double reach = appearance.rowHeight * (shortArrow == ShortArrow::Up ? -0.42 : 0.42);
    QPainterPath path({layout.tipX() - 1, y});
    path.quadTo(x, y, x, y + reach * 0.6);

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(path, penFor(Emphasis::Plain, appearance.theme));
    paintHead(painter, {x, y + reach}, {0, reach * 0.55}, appearance.theme.arrow);
    painter.restore();
}

} // namespace asmheat
