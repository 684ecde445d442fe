#include "core/pages/graph_layout.h"

#include "core/rows/instruction_spans.h"
#include "core/support/text.h"
#include "core/wording/heat_format.h"

#include <numeric>

namespace asmheat {

namespace {

/// Graphviz's time grows much faster than the graph.
constexpr int mostBlocks = 400;

constexpr int widestLine = 48;

std::vector<int> shownInstructions(const MachineCode& code, IndexRange block, double share)
{
    const int mostShownInstructions = std::clamp(static_cast<int>(share * 200), 12, 60);
    auto shown = block.indices() | std::ranges::to<std::vector>();
    if (countOf(shown) <= mostShownInstructions)
        return shown;
    std::ranges::stable_sort(shown, std::greater(), [&](int index) {
        return std::pair(index == block.last(), code.compilation.heat.at(index, 0));
    });
    shown.resize(mostShownInstructions / 2);
    std::ranges::sort(shown);
    std::vector<int> withGaps;
    for (const int index : shown) {
        if (index != (withGaps.empty() ? block.begin : withGaps.back() + 1))
            withGaps.push_back(-1);
        withGaps.push_back(index);
    }
    return withGaps;
}

std::vector<GraphLayout::Node> nodesOf(const Listing& listing)
{
    constexpr double coldShare = 0.005;
    const MachineCode& code = listing.code();
    const HeatFormat format(listing.fork(), Unit::Percent);
    const auto heat =
        mapped(code.graph.blocks, [&code](const Block& block) { return code.compilation.heatIn(block.instructions); });
    const double total = code.compilation.hidesHeat ? 0 : std::reduce(heat.begin(), heat.end());
    const double hottest = std::ranges::max(heat);
    auto blocks = indicesByLargest(heat, [&heat](int block) { return heat[block]; });
    blocks.resize(std::min(countOf(blocks), mostBlocks));
    std::ranges::sort(blocks);

    std::vector<GraphLayout::Node> nodes;
    for (const int block : blocks) {
        const IndexRange range = code.graph.blocks[block].instructions;
        GraphLayout::Node node{
            .block = block,
            .title =
                (listing.labelOf(range.begin) + u' ' + listing.shortAddress(code.addressOf(range.begin))).trimmed(),
            .heat = heat[block] > 0 ? format.amount(heat[block]) : QString(),
            .intensity = hottest > 0 ? std::pow(heat[block] / hottest, 0.6) : 0};
        if (heat[block] >= coldShare * total)
            node.instructions = shownInstructions(code, range, total > 0 ? heat[block] / total : 0);
        int width = countOf(node.title) + (node.heat.isEmpty() ? 0 : countOf(node.heat) + 2);
        for (const int index : node.instructions)
            width =
                std::max(width, index < 0 ? 0 : std::min(countOf(textOf(codeSpans(listing, index))) + 2, widestLine));
        node.area.setSize({width + 2.0, 1 + countOf(node.instructions) + (node.instructions.empty() ? 0 : 0.3)});
        nodes.push_back(std::move(node));
    }
    return nodes;
}

std::vector<GraphLayout::Edge> edgesOf(const MachineCode& code, const std::vector<GraphLayout::Node>& nodes)
{
    using Kind = GraphLayout::Edge::Kind;
    std::vector<GraphLayout::Edge> edges;
    for (const int from : indicesOf(nodes)) {
        const int index = nodes[from].block;
        const auto add = [&](std::optional<int> target, Kind kind) {
            const auto to = std::ranges::lower_bound(nodes, target.value_or(-1), {}, &GraphLayout::Node::block);
            if (to != nodes.end() && to->block == target)
                edges.push_back({from, static_cast<int>(to - nodes.begin()),
                                 code.forest.isBackEdge(index, *target) ? Kind::Back : kind});
        };
        add(code.graph.blocks[index].next, Kind::FallThrough);
        add(code.graph.blocks[index].taken, Kind::Taken);
        add(code.graph.blocks[index].resumesAt, Kind::Taken);
        for (const int target : code.graph.blocks[index].cases)
            add(target, Kind::Taken);
    }
    return edges;
}

} // namespace

Result<GraphLayout> layOutGraph(const ListingPtr& listing)
{
    GraphLayout layout{.listing = listing, .nodes = nodesOf(*listing)};
    layout.edges = edgesOf(listing->code(), layout.nodes);
    return placeWithGraphviz(layout).transform([&layout] { return std::move(layout); });
}

QString graphKey()
{
    return dotted({u"Dashed: runs on"_s, u"solid: jumps"_s, u"thick orange: goes round a loop"_s, u"small: cold"_s});
}

QString graphCaveat(const GraphLayout& layout)
{
    const int all = countOf(layout.listing->code().graph.blocks);
    if (all == countOf(layout.nodes))
        return {};
    return u"It shows the %1 %2 of %3 blocks."_s.arg(layout.listing->compilation().wholeHeat() > 0 ? u"hottest"_s
                                                                                                   : u"first"_s,
                                                     grouped(countOf(layout.nodes)), grouped(all));
}

FactTable tableOf(const GraphLayout& layout)
{
    FactTable table{{{u"Block"_s}, {u"Heat"_s, true}, {u"Runs on into"_s}, {u"Jumps to"_s}}};
    for (const GraphLayout::Node& node : layout.nodes)
        table.rows.push_back({{node.title}, {node.heat}, {}, {}});
    for (const GraphLayout::Edge& edge : layout.edges) {
        QString& text = table.rows[edge.from][edge.kind == GraphLayout::Edge::Kind::FallThrough ? 2 : 3].text;
        text = dotted({text, layout.nodes[edge.to].title});
    }
    return table;
}

} // namespace asmheat
