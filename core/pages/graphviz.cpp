#include "core/pages/graph_layout.h"
#include "core/support/scan.h"
#include "core/support/text.h"
#include "core/wording/heat_format.h"

#include <gvc.h>
#include <map>
#include <mutex>

namespace asmheat {

namespace {

// Graphviz measures in points, and sizes in inches.
constexpr double pointsPerCharacter = 8;
constexpr double pointsPerRow = 19;
constexpr double pointsPerInch = 72;

/// A jump to the top of its own block, or of the one that runs on into it. Graphviz would draw a stub between the two.
bool isTightLoop(const GraphLayout& layout, const GraphLayout::Edge& edge)
{
    return edge.from == edge.to ||
           (edge.from == edge.to + 1 && std::ranges::any_of(layout.edges, [&edge](const auto& other) {
                return other.from == edge.to && other.to == edge.from;
            }));
}

/// A curve beside the blocks leaves from the right of the jump's row, and arrives at the right of the target's title.
std::pair<QPointF, QPointF> endsOf(const GraphLayout& layout, const GraphLayout::Edge& edge)
{
    const QRectF from = layout.nodes[edge.from].area;
    const QRectF to = layout.nodes[edge.to].area;
    return {{from.right(), from.bottom() - std::min(0.7, from.height() / 4)},
            {to.right(), to.top() + std::min(0.6, to.height() / 4)}};
}

std::vector<QPointF> curveOfTightLoop(const GraphLayout& layout, const GraphLayout::Edge& edge)
{
    constexpr double reach = 3.5;
    const auto [start, end] = endsOf(layout, edge);
    const double x = std::max(start.x(), end.x()) + reach;
    return {start, {x, start.y()}, {x, end.y()}, end};
}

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

/// Graphviz adds a hidden node for each row that an edge crosses, and needs minutes for tens of thousands of them. So
/// the longest edges of a dense graph are kept from it, and drawn beside the graph.
void setLongEdgesAside(GraphLayout& layout)
{
    constexpr int mostCrossedRows = 1500;
    const std::vector<int> rows = rowsOfNodes(layout);
    const auto crossedBy = [&](int index) {
        return std::max(0, std::abs(rows[layout.edges[index].from] - rows[layout.edges[index].to]) - 1);
    };
    int crossed = 0;
    for (const int index : indicesByLargest(layout.edges, [&](int edge) { return -crossedBy(edge); })) {
        crossed += crossedBy(index);
        layout.edges[index].isAside = crossed > mostCrossedRows;
    }
}

/// From the top of the tallest block in this one's row to its bottom.
QRectF rowAround(const GraphLayout& layout, int node)
{
    QRectF row = layout.nodes[node].area;
    for (const GraphLayout::Node& other : layout.nodes) {
        if (std::abs(other.area.center().y() - layout.nodes[node].area.center().y()) < 0.5)
            row |= other.area;
    }
    return row;
}

/// Each goes out to a lane on the right, along it, and in again. It runs between the rows, and so behind no block.
void routeEdgesAside(GraphLayout& layout)
{
    constexpr int mostSideLanes = 24;
    constexpr double sideLaneWidth = 1.5;
    const double left = layout.size.width();
    std::map<int, int> laneOfTarget;
    for (GraphLayout::Edge& edge : layout.edges) {
        if (!edge.isAside)
            continue;
        const int lane = laneOfTarget.try_emplace(edge.to, countOf(laneOfTarget) % mostSideLanes).first->second;
        const double x = left + (lane + 1) * sideLaneWidth;
        const auto [start, end] = endsOf(layout, edge);
        const double below = rowAround(layout, edge.from).bottom() + 0.4;
        const double above = rowAround(layout, edge.to).top() - 0.4;
        edge.curve = {start};
        for (const QPointF corner :
             {QPointF(start.x() + 1.5, start.y()), QPointF(start.x() + 1.5, below), QPointF(x, below),
              QPointF(x, above), QPointF(end.x() + 2, above), QPointF(end.x() + 2, end.y()), end}) {
            const QPointF middle = (edge.curve.back() + corner) / 2;
            edge.curve.insert(edge.curve.end(), {middle, middle, corner});
        }
        layout.size.setWidth(std::max(layout.size.width(), x + sideLaneWidth));
    }
}

/// Only numbers go into it, never text from the log.
class DotWriter
{
public:
    explicit DotWriter(const GraphLayout& layout)
        : m_layout(layout)
        , m_forest(layout.listing->code().forest)
    {
        for (const int node : indicesOf(layout.nodes))
            m_nodesOfLoop[m_forest.innermostOfBlock[layout.nodes[node].block]].push_back(node);
    }

    QByteArray text() const
    {
        QString dot =
            u"digraph { graph [ranksep=0.32 nodesep=0.3 nslimit=4 mclimit=0.5] node [shape=box fixedsize=true label=\"\"] edge [dir=none]\n"_s +
            membersOf(std::nullopt);
        for (const int index : indicesOf(m_layout.edges)) {
            // Every edge points down the addresses, so that the graph reads in the order of the listing.
            const GraphLayout::Edge& edge = m_layout.edges[index];
            if (edge.isAside)
                continue;
            auto [upper, lower] = std::ranges::minmax({edge.from, edge.to});
            if (isTightLoop(m_layout, edge)) // This only makes room beside the wider of the two.
                upper = lower =
                    std::ranges::max(upper, lower, {}, [this](int node) { return m_layout.nodes[node].area.width(); });
            dot += u"n%1 -> n%2 [key=e%3 weight=%4]\n"_s.arg(upper).arg(lower).arg(index).arg(
                edge.kind == GraphLayout::Edge::Kind::FallThrough ? 8 : 1);
        }
        return (dot + u'}').toLatin1();
    }

private:
    QString membersOf(std::optional<int> loop) const
    {
        QString dot;
        if (const auto own = m_nodesOfLoop.find(loop); own != m_nodesOfLoop.end()) {
            for (const int node : own->second) {
                const QSizeF size = m_layout.nodes[node].area.size();
                dot += u"n%1 [width=%2 height=%3]\n"_s.arg(node)
                           .arg(size.width() * pointsPerCharacter / pointsPerInch)
                           .arg(size.height() * pointsPerRow / pointsPerInch);
            }
        }
        for (int inner = loop.value_or(-1) + 1; inner < countOf(m_forest.loops) && m_forest.loops[inner].parent >= loop;
             ++inner) {
            // The label only makes room for the title.
            if (const QString members = m_forest.loops[inner].parent == loop ? membersOf(inner) : QString();
                !members.isEmpty())
                dot += u"subgraph cluster%1 { label=\"loop L00 00.00%\" margin=10\n%2}\n"_s.arg(QString::number(inner),
                                                                                                members);
        }
        return dot;
    }

    const GraphLayout& m_layout;
    const LoopForest& m_forest;
    std::map<std::optional<int>, std::vector<int>> m_nodesOfLoop;
};

// NOLINTBEGIN(cppcoreguidelines-pro-type-cstyle-cast): Graphviz's accessors are macros that cast.
class PlaceReader
{
public:
    PlaceReader(GraphLayout& layout, Agraph_t* graph)
        : m_layout(layout)
        , m_graph(graph)
        , m_top(GD_bb(graph).UR.y)
    {
    }

    void read()
    {
        m_layout.size = areaOf(GD_bb(m_graph)).size();
        for (Agnode_t* node = agfstnode(m_graph); node; node = agnxtnode(m_graph, node)) {
            m_layout.nodes[numberIn(agnameof(node))].area.moveCenter(pointOf(ND_coord(node)));
            for (Agedge_t* edge = agfstout(m_graph, node); edge; edge = agnxtout(m_graph, edge))
                readCurve(edge);
        }
        for (GraphLayout::Edge& edge : m_layout.edges) {
            if (isTightLoop(m_layout, edge))
                edge.curve = curveOfTightLoop(m_layout, edge);
        }
        readLoops(m_graph);
    }

private:
    static int numberIn(std::string_view name)
    {
        takeWhile(name, isLetter);
        return takeInteger(name).value_or(0);
    }

    QPointF pointOf(pointf point) const { return {point.x / pointsPerCharacter, (m_top - point.y) / pointsPerRow}; }
    QRectF areaOf(boxf box) const { return QRectF(pointOf(box.LL), pointOf(box.UR)).normalized(); }

    void readCurve(Agedge_t* edge)
    {
        GraphLayout::Edge& own = m_layout.edges[numberIn(agnameof(edge))];
        if (const splines* curves = ED_spl(edge); curves && curves->size > 0) {
            for (const pointf point : std::span(curves->list->list, curves->list->size))
                own.curve.push_back(pointOf(point));
        }
        if (own.from >= own.to)
            std::ranges::reverse(own.curve);
    }

    void readLoops(Agraph_t* graph)
    {
        const Listing& listing = *m_layout.listing;
        for (Agraph_t* cluster = agfstsubg(graph); cluster; cluster = agnxtsubg(cluster)) {
            const Loop& loop = listing.code().forest.loops[numberIn(agnameof(cluster))];
            const double heat = valueOf(listing.code().heatOf(loop));
            m_layout.loops.push_back({areaOf(GD_bb(cluster)),
                                      dotted({listing.loopName(loop), heat > 0 ? m_format.amount(heat) : QString()})});
            readLoops(cluster);
        }
    }

    GraphLayout& m_layout;
    Agraph_t* m_graph;
    double m_top;
    HeatFormat m_format{m_layout.listing->fork(), Unit::Percent};
};
// NOLINTEND(cppcoreguidelines-pro-type-cstyle-cast)

} // namespace

Result<void> placeWithGraphviz(GraphLayout& layout)
{
    setLongEdgesAside(layout);
    const QByteArray dot = DotWriter(layout).text();
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    static GVC_t* const context = gvContext();
    agseterr(AGMAX);
    const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(agmemread(dot.constData()), agclose);
    if (!graph || gvLayout(context, graph.get(), "dot") != 0)
        return std::unexpected(Error{.cause = u"Graphviz could not lay out the graph."_s,
                                     .remedy = u"Check that its dot plug-in is installed."_s});
    PlaceReader(layout, graph.get()).read();
    gvFreeLayout(context, graph.get());
    routeEdgesAside(layout);
    return {};
}

} // namespace asmheat
