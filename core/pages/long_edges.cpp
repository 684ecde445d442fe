#include "core/pages/long_edges.h"

#include "core/pages/graph_layout.h"

#include <map>

namespace asmheat {

namespace {

constexpr int mostCrossedRows = 1500;
constexpr int mostSideLanes = 24;
constexpr double sideLaneWidth = 1.5;

/// The row of each node, if every edge points down the addresses and each node is as high as it can be.
std::vector<int> rowsOfNodes(const GraphLayout& layout)
{
    std::vector<std::pair<int, int>> downwards;
    downwards.reserve(layout.edges.size());
    for (const GraphLayout::Edge& edge : layout.edges)
        downwards.emplace_back(std::min(edge.from, edge.to), std::max(edge.from, edge.to));
    std::ranges::sort(downwards);
    std::vector<int> rows(layout.nodes.size());
    for (const auto& [upper, lower] : downwards)
        rows[lower] = std::max(rows[lower], rows[upper] + (upper == lower ? 0 : 1));
    return rows;
}

/// Out to the lane at `x`, along it, and in again.
std::vector<QPointF> curveAlongLane(QRectF from, QRectF to, double x)
{
    const QPointF start(from.right(), from.bottom() - std::min(0.7, from.height() / 4));
    const QPointF end(to.right(), to.top() + std::min(0.6, to.height() / 4));
    const QPointF out(x, start.y());
    const QPointF in(x, end.y());
    return {start, start, out, out, out, in, in, in, (in + end) / 2, end};
}

} // namespace

void setLongEdgesAside(GraphLayout& layout)
{
    const std::vector<int> rows = rowsOfNodes(layout);
    const auto crossedBy = [&](int index) {
        return std::max(0, std::abs(rows[layout.edges[index].from] - rows[layout.edges[index].to]) - 1);
    };
    auto shortestFirst = indicesOf(layout.edges) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(shortestFirst, {}, crossedBy);
    int crossed = 0;
    for (const int index : shortestFirst) {
        crossed += crossedBy(index);
        layout.edges[index].isAside = crossed > mostCrossedRows;
    }
}

void routeEdgesAside(GraphLayout& layout)
{
    const double left = layout.size.width();
    std::map<int, int> laneOfTarget;
    for (GraphLayout::Edge& edge : layout.edges) {
        if (!edge.isAside)
            continue;
        const int lane = laneOfTarget.try_emplace(edge.to, countOf(laneOfTarget) % mostSideLanes).first->second;
        const double x = left + (lane + 1) * sideLaneWidth;
        edge.curve = curveAlongLane(layout.nodes[edge.from].area, layout.nodes[edge.to].area, x);
        layout.size.setWidth(std::max(layout.size.width(), x + sideLaneWidth));
    }
}

} // namespace asmheat
