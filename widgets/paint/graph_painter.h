#pragma once

#include "core/pages/graph_layout.h"
#include "core/wording/heat_format.h"
#include "widgets/paint/appearance.h"

#include <QTransform>

class QPainter;

namespace asmheat {

/// Draws a flow graph in pixels, from the painter's origin.
class GraphPainter
{
public:
    GraphPainter(const GraphLayout& layout, const Appearance& appearance);

    QSizeF size() const;
    QRectF areaOf(const GraphLayout::Node& node) const { return m_toPixels.mapRect(node.area); }
    void paint(QPainter& painter, QRectF exposed, std::optional<int> currentBlock = std::nullopt) const;

private:
    void paintEdge(QPainter& painter, const GraphLayout::Edge& edge) const;
    void paintNode(QPainter& painter, const GraphLayout::Node& node, bool isCurrent) const;

    const GraphLayout& m_layout;
    const Appearance& m_appearance;
    HeatFormat m_format;
    QTransform m_toPixels;
};

} // namespace asmheat
