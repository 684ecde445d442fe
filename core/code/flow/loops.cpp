// A listing has no known entry, so dominators are of no use. Instead every strongly connected component is a loop.
// Cutting an edge into its head breaks the outermost cycle, and the components that remain are its inner loops.

#include "core/code/flow/loops.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

#include <algorithm>

namespace asmheat {

namespace {

/// Each cut costs a pass over the loop, so nesting is followed only this deep. Real code stays far below it.
constexpr int mostCuts = 32;
/// More back edges to one head than this are the arms of a switch, not nested loops.
constexpr int mostSeparateBackEdges = 4;

struct Edge
{
    int from;
    int to;
};

/// A part of the graph with the edges that have not been cut, and those that lead into it from its parent.
struct Component
{
    std::vector<int> blocks;
    std::vector<Edge> edges;
    std::vector<Edge> entries;
};

std::vector<Component> cyclicComponents(const Component& whole)
{
    const auto local = [&whole](int block) {
        return static_cast<std::size_t>(std::ranges::lower_bound(whole.blocks, block) - whole.blocks.begin());
    };
    const auto edges = mapped(whole.edges, [&local](Edge edge) { return std::pair(local(edge.from), local(edge.to)); });
    const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, edges.begin(), edges.end(),
                                                     whole.blocks.size());
    std::vector<int> componentOf(whole.blocks.size());
    const auto components = boost::make_iterator_property_map(componentOf.begin(), get(boost::vertex_index, graph));
    std::vector<Component> parts(boost::strong_components(graph, components));

    for (const auto [block, component] : std::views::zip(whole.blocks, componentOf))
        parts[component].blocks.push_back(block);
    for (const auto [edge, ends] : std::views::zip(whole.edges, edges)) {
        Component& part = parts[componentOf[ends.second]];
        (componentOf[ends.first] == componentOf[ends.second] ? part.edges : part.entries).push_back(edge);
    }
    std::erase_if(parts, [](const Component& part) { return part.edges.empty(); });
    std::ranges::sort(parts, {}, [](const Component& part) { return part.blocks.front(); });
    return parts;
}

std::optional<int> knownHead(const Component& part, std::optional<int> parentHead)
{
    if (parentHead && std::ranges::binary_search(part.blocks, *parentHead))
        return parentHead;
    // Code below an outermost loop that jumps into it is most likely a slow path whose start was not printed.
    const int top = part.blocks.front();
    std::optional<Edge> nearest;
    for (const Edge entry : part.entries) {
        if ((parentHead || entry.from < top) && (!nearest || entry.to < nearest->to))
            nearest = entry;
    }
    return nearest.transform([](Edge entry) { return entry.to; });
}

/// Compilers put what runs rarely far away, so the back edge from furthest away closes the outermost loop.
void cutBackEdge(Component& part, int head)
{
    const auto isBackEdge = [head](Edge edge) { return edge.to == head; };
    auto backEdges = part.edges | std::views::filter(isBackEdge);
    if (std::ranges::distance(backEdges) > mostSeparateBackEdges) {
        std::erase_if(part.edges, isBackEdge);
        return;
    }
    const Edge furthest = std::ranges::max(backEdges, {}, [head](Edge edge) { return std::abs(edge.from - head); });
    std::erase_if(part.edges, [&](Edge edge) { return isBackEdge(edge) && edge.from == furthest.from; });
}

/// Whether `outer` is no loop of its own, but `inner` with one more path through its body. That is so if none of the
/// blocks that it adds can leave the loop.
bool isOnlyAnotherWayRound(const FlowGraph& graph, const Loop& loop, const Component& outer, const Component& inner)
{
    return std::ranges::none_of(outer.blocks, [&](int index) {
        return loop.canBeLeftAt(graph.blocks[index]) && !std::ranges::binary_search(inner.blocks, index);
    });
}

/// The head of a loop whose entry is not printed, if its last block jumps back to it. Such a jump may also be a slow
/// path that rejoins an inner cycle. It counts as a back edge if it polls for a safepoint, as HotSpot's back edges do,
/// or if the inner cycle has no other way out.
std::optional<int> headBelowTop(const FlowGraph& graph, const Loop& loop, const Component& part)
{
    const int bottom = part.blocks.back();
    const auto target = graph.blocks[bottom].taken;
    Component rest = part;
    if (std::erase_if(rest.edges, [&](Edge edge) { return edge.from == bottom && edge.to == target; }) == 0)
        return std::nullopt;
    const std::vector<Component> inner = cyclicComponents(rest);
    if (inner.size() != 1 || isOnlyAnotherWayRound(graph, loop, part, inner.front()))
        return std::nullopt;
    const bool polls = std::ranges::any_of(part.blocks, [&](int block) {
        return graph.blocks[block].pollsSafepoint && !std::ranges::binary_search(inner.front().blocks, block);
    });
    return polls || isOnlyAnotherWayRound(graph, loop, inner.front(), {}) ? target : std::nullopt;
}

int chooseHead(const FlowGraph& graph, const Loop& loop, const Component& part, std::optional<int> parentHead)
{
    return knownHead(part, parentHead)
        .or_else([&] { return headBelowTop(graph, loop, part); })
        .value_or(part.blocks.front());
}

void addLoop(LoopForest& forest, const FlowGraph& graph, Component part, std::optional<int> parent, int cuts)
{
    const int index = countOf(forest.loops);
    const auto parentHead = parent.transform([&forest](int outer) { return forest.loops[outer].head; });
    Loop loop{.blocks = part.blocks, .parent = parent};
    loop.head = chooseHead(graph, loop, part, parentHead);
    for (const int block : part.blocks) {
        loop.instructionCount += graph.blocks[block].instructions.size();
        forest.innermostOfBlock[block] = index;
    }

    std::vector<Component> inner;
    while (inner.empty() && ++cuts <= mostCuts) {
        cutBackEdge(part, loop.head);
        inner = cyclicComponents(part);
        if (inner.size() != 1 || !isOnlyAnotherWayRound(graph, loop, part, inner.front()))
            break;
        part = std::move(inner.front());
        inner.clear();
        loop.head = chooseHead(graph, loop, part, loop.head);
    }
    forest.loops.push_back(std::move(loop));
    for (Component& each : inner)
        addLoop(forest, graph, std::move(each), index, cuts);
}

} // namespace

bool Loop::contains(int block) const
{
    return std::ranges::binary_search(blocks, block);
}

bool Loop::canBeLeftAt(const Block& block) const
{
    const auto leaves = [this](std::optional<int> successor) { return !successor || !contains(*successor); };
    return block.branches && (leaves(block.next) || leaves(block.taken ? block.taken : block.resumesAt));
}

bool LoopForest::hasInnerLoops(const Loop& loop) const
{
    return std::ranges::any_of(loop.blocks,
                               [&](int block) { return &loops[innermostOfBlock[block].value_or(0)] != &loop; });
}

bool LoopForest::isBackEdge(int from, int to) const
{
    for (auto loop = innermostOfBlock[from]; loop && to <= from; loop = loops[*loop].parent) {
        if (loops[*loop].contains(to))
            return to <= loops[*loop].head && loops[*loop].head <= from;
    }
    return false;
}

LoopForest findLoops(const FlowGraph& graph)
{
    Component whole;
    for (const int block : indicesOf(graph.blocks)) {
        whole.blocks.push_back(block);
        for (const int successor : graph.blocks[block].successors())
            whole.edges.push_back({block, successor});
    }
    LoopForest forest{.innermostOfBlock = std::vector<std::optional<int>>(graph.blocks.size())};
    for (Component& part : cyclicComponents(whole))
        addLoop(forest, graph, std::move(part), std::nullopt, 0);
    return forest;
}

} // namespace asmheat
