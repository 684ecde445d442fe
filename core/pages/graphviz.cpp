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
    auto downwards = mapped(layout.edges, [](const auto& edge) { return std::minmax({edge.from, edge.to}); });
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

/// A loop's own nodes, and a cluster for each loop within it.
QString dotOfLoop(const GraphLayout& layout, std::optional<int> loop)
{
    const LoopForest& forest = layout.listing->code().forest;
    QString dot;
    for (const int node : indicesOf(layout.nodes)) {
        if (forest.innermostOfBlock[layout.nodes[node].block] == loop)
            dot += u"n%1 [width=%2 height=%3]\n"_s.arg(node)
                       .arg(layout.nodes[node].area.width() * pointsPerCharacter / pointsPerInch)
                       .arg(layout.nodes[node].area.height() * pointsPerRow / pointsPerInch);
    }
    for (int inner = loop.value_or(-1) + 1; inner < countOf(forest.loops) && forest.loops[inner].parent >= loop;
         ++inner) {
        // The label only makes room for the title. A cluster has no name, since Graphviz orders named ones by the
        // addresses of their names, and the layout would differ from one run to the next.
        if (const QString members = forest.loops[inner].parent == loop ? dotOfLoop(layout, inner) : QString();
            !members.isEmpty())
            dot += u"subgraph { cluster=true loop=%1 label=\"loop L00 00.00%\" margin=10\n%2}\n"_s.arg(
                QString::number(inner), members);
    }
    return dot;
}

/// Only numbers go into it, never text from the log.
QByteArray dotOf(const GraphLayout& layout)
{
    QString dot =
        u"digraph { graph [ranksep=0.32 nodesep=0.3 nslimit=4 mclimit=0.5] node [shape=box fixedsize=true label=\"\"] edge [dir=none]\n"_s +
        dotOfLoop(layout, std::nullopt);
    for (const int index : indicesOf(layout.edges)) {
        // Every edge points down the addresses, so that the graph reads in the order of the listing.
        const GraphLayout::Edge& edge = layout.edges[index];
        if (edge.isAside)
            continue;
        auto [upper, lower] = std::ranges::minmax({edge.from, edge.to});
        if (isTightLoop(layout, edge)) // This only makes room beside the wider of the two.
            upper = lower =
                std::ranges::max(upper, lower, {}, [&](int node) { return layout.nodes[node].area.width(); });
        dot += u"n%1 -> n%2 [key=e%3 weight=%4]\n"_s.arg(upper).arg(lower).arg(index).arg(
            edge.kind == GraphLayout::Edge::Kind::FallThrough ? 8 : 1);
    }
    return (dot + u'}').toLatin1();
}

/// Of a node or an edge.
int numberInName(void* object)
{
    std::string_view name = agnameof(object);
    takeWhile(name, isLetter);
    return takeInteger(name).value_or(0);
}

// NOLINTBEGIN(cppcoreguidelines-pro-type-cstyle-cast): Graphviz's accessors are macros that cast.
QPointF pointIn(Agraph_t* graph, pointf point)
{
    return {point.x / pointsPerCharacter, (GD_bb(agroot(graph)).UR.y - point.y) / pointsPerRow};
}

QRectF boundsOf(Agraph_t* graph)
{
    return QRectF(pointIn(graph, GD_bb(graph).LL), pointIn(graph, GD_bb(graph).UR)).normalized();
}

void readCurve(GraphLayout& layout, Agraph_t* graph, Agedge_t* edge)
{
    GraphLayout::Edge& own = layout.edges[numberInName(edge)];
    if (const splines* curves = ED_spl(edge); curves && curves->size > 0) {
        for (const pointf point : std::span(curves->list->list, curves->list->size))
            own.curve.push_back(pointIn(graph, point));
    }
    if (own.from >= own.to)
        std::ranges::reverse(own.curve);
}

void readLoopBoxes(GraphLayout& layout, Agraph_t* graph, const HeatFormat& format)
{
    const Listing& listing = *layout.listing;
    for (Agraph_t* cluster = agfstsubg(graph); cluster; cluster = agnxtsubg(cluster)) {
        const Loop& loop =
            listing.code().forest.loops[QByteArrayView(agget(cluster, QByteArray("loop").data())).toInt()];
        const double heat = valueOf(listing.code().heatOf(loop));
        layout.loops.push_back(
            {boundsOf(cluster), dotted({listing.loopName(loop), heat > 0 ? format.amount(heat) : QString()})});
        readLoopBoxes(layout, cluster, format);
    }
}

void readPlaces(GraphLayout& layout, Agraph_t* graph)
{
    layout.size = boundsOf(graph).size();
    for (Agnode_t* node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
        layout.nodes[numberInName(node)].area.moveCenter(pointIn(graph, ND_coord(node)));
        for (Agedge_t* edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge))
            readCurve(layout, graph, edge);
    }
    for (GraphLayout::Edge& edge : layout.edges) {
        if (isTightLoop(layout, edge))
            edge.curve = curveOfTightLoop(layout, edge);
    }
    readLoopBoxes(layout, graph, HeatFormat(layout.listing->fork(), Unit::Percent));
}
// NOLINTEND(cppcoreguidelines-pro-type-cstyle-cast)

} // namespace

Result<void> placeWithGraphviz(GraphLayout& layout)
{
    setLongEdgesAside(layout);
    const QByteArray dot = dotOf(layout);
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    static GVC_t* const context = gvContext();
    agseterr(AGMAX);
    const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(agmemread(dot.constData()), agclose);
    if (!graph || gvLayout(context, graph.get(), "dot") != 0)
        return failure(u"Graphviz could not lay out the graph."_s, u"Check that its dot plug-in is installed."_s);
    readPlaces(layout, graph.get());
    gvFreeLayout(context, graph.get());
    routeEdgesAside(layout);
    return {};
}

} // namespace asmheat
