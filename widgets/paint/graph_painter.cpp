#include "widgets/paint/graph_painter.h"

#include "core/rows/instruction_spans.h"
#include "core/support/text.h"
#include "widgets/paint/colors.h"

#include <QPainter>
#include <QPainterPath>

namespace asmheat {

namespace {

constexpr double graphMargin = 16;

} // namespace

GraphPainter::GraphPainter(const GraphLayout& layout, const Appearance& appearance)
    : m_layout(layout)
    , m_appearance(appearance)
    , m_format(layout.listing->fork(), Unit::Percent)
    , m_toPixels(appearance.characterWidth, 0, 0, appearance.rowHeight, graphMargin, graphMargin)
{
}

QSizeF GraphPainter::size() const
{
    return m_toPixels.mapRect(QRectF({}, m_layout.size))
        .size()
        .grownBy({graphMargin, graphMargin, graphMargin, graphMargin});
}

void GraphPainter::paint(QPainter& painter, QRectF exposed, std::optional<int> currentBlock) const
{
    const CodeTheme& theme = m_appearance.theme;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    QColor wash = theme.loopArrow;
    wash.setAlphaF(0.045F);
    for (const GraphLayout::LoopBox& loop : m_layout.loops) {
        painter.setPen(mixed(theme.loopArrow, theme.background, 0.55));
        painter.setBrush(wash);
        painter.drawRoundedRect(m_toPixels.mapRect(loop.area), 8, 8);
    }
    for (const GraphLayout::Edge& edge : m_layout.edges)
        paintEdge(painter, edge);
    painter.setFont(m_appearance.titleFont);
    painter.setPen(legibleOn(theme.loopArrow, theme.background));
    for (const GraphLayout::LoopBox& loop : m_layout.loops)
        painter.drawText(m_toPixels.mapRect(loop.area).topLeft() + QPointF(8, m_appearance.baseline + 2), loop.title);
    for (const GraphLayout::Node& node : m_layout.nodes) {
        if (areaOf(node).intersects(exposed))
            paintNode(painter, node, node.block == currentBlock);
    }
    painter.restore();
}

void GraphPainter::paintEdge(QPainter& painter, const GraphLayout::Edge& edge) const
{
    using Kind = GraphLayout::Edge::Kind;
    if (edge.curve.size() < 4)
        return;
    QPainterPath path(edge.curve.front());
    for (std::size_t point = 1; point + 2 < edge.curve.size(); point += 3)
        path.cubicTo(edge.curve[point], edge.curve[point + 1], edge.curve[point + 2]);
    path = m_toPixels.map(path);
    const QColor color = edge.kind == Kind::Back ? m_appearance.theme.loopArrow : m_appearance.theme.muted;
    painter.strokePath(path, QPen(color, edge.kind == Kind::Back ? 2.2 : 1.2,
                                  edge.kind == Kind::FallThrough ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));

    constexpr double headLength = 8;
    const QLineF shaft(path.pointAtPercent(path.percentAtLength(std::max(0.0, path.length() - headLength))),
                       path.currentPosition());
    const QPointF across = QPointF(shaft.dy(), -shaft.dx()) * 0.45;
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF{shaft.p2(), shaft.p1() + across, shaft.p1() - across});
}

void GraphPainter::paintNode(QPainter& painter, const GraphLayout::Node& node, bool isCurrent) const
{
    const CodeTheme& theme = m_appearance.theme;
    const Listing& listing = *m_layout.listing;
    const QRectF area = areaOf(node);
    const QColor fill = node.heat.isEmpty() ? theme.shade : theme.heat(node.intensity);
    // Where the text is too small to read, the colour is all that a block can say.
    constexpr double smallestText = 0.4;
    painter.fillRect(area, painter.transform().m11() < smallestText ? fill : theme.background);
    painter.fillRect(QRectF(area.topLeft(), QSizeF(area.width(), m_appearance.rowHeight)), fill);
    painter.setFont(m_appearance.codeFont);
    painter.setPen(node.heat.isEmpty() ? theme.muted : inkOn(fill));
    QPointF start = area.topLeft() + QPointF(m_appearance.characterWidth, m_appearance.baseline);
    painter.drawText(start, node.title);
    painter.drawText(QPointF(area.right() - m_appearance.widthOf(countOf(node.heat) + 1), start.y()), node.heat);

    for (const int index : node.instructions) {
        start.ry() += m_appearance.rowHeight;
        if (const auto heat = index < 0 ? std::nullopt : listing.compilation().heat.at(index, 0))
            painter.fillRect(
                QRectF(area.left(), start.y() - m_appearance.baseline, m_appearance.widthOf(2), m_appearance.rowHeight),
                theme.heat(m_format.intensity(*heat)));
        int column = 2;
        for (const Span& span : index < 0 ? Spans{{Style::Muted, u"…"_s}} : codeSpans(listing, index)) {
            const int room = qRound(node.area.width()) - 2 - column;
            painter.setPen(theme.colorOf(span.style));
            if (room > 0)
                painter.drawText(start + QPointF(m_appearance.widthOf(column), 0),
                                 span.text.size() > room ? span.text.left(room - 1) + u'…' : span.text);
            column += countOf(span.text);
        }
    }
    painter.setPen(isCurrent ? QPen(theme.accent, 2.5) : QPen(theme.arrow, 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area);
}

} // namespace asmheat
