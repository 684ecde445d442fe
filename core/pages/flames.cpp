#include "core/pages/flames.h"

#include "core/support/text.h"
#include "core/wording/heat_format.h"
#include "core/wording/names.h"

#include <utility>

namespace asmheat {

Flames::Flames(const Listing& listing)
{
    const Inlining& inlining = listing.inlining();
    const HeatFormat format(listing.fork(), Unit::Percent);
    const double allHeat = valueOf(listing.compilation().heat.sum(listing.compilation().all()));
    const bool goesByHeat = allHeat > 0 && !listing.compilation().hidesHeat;
    const auto widthOf = [&](double heat, int instructions) {
        return goesByHeat ? heat / allHeat : 1.0 * instructions / listing.compilation().all().size();
    };
    const auto amountOf = [&](double heat, int instructions) {
        return goesByHeat ? format.amount(heat) : counted(instructions, u"instruction");
    };

    std::map<std::optional<int>, std::vector<int>> callees;
    for (const int index : indicesOf(inlining.nodes))
        callees[inlining.nodes[index].parent].push_back(index);
    std::vector<Box> pending;
    const auto addCallees = [&](std::optional<int> parent, double left) {
        auto& nodes = callees[parent];
        std::ranges::stable_sort(nodes, std::greater(), [&](int index) {
            return widthOf(inlining.nodes[index].heat, inlining.nodes[index].instructions);
        });
        const auto firstAdded = countOf(pending);
        for (const int index : nodes) {
            const Inlining::Node& node = inlining.nodes[index];
            const double width = widthOf(node.heat, node.instructions);
            if (width > 0)
                pending.push_back({index, node.depth, std::exchange(left, left + width), width,
                                   widthOf(node.ownHeat, 0), briefMethod(node.method),
                                   amountOf(node.heat, node.instructions), node.method});
        }
        std::reverse(pending.begin() + firstAdded, pending.end());
    };
    for (addCallees(std::nullopt, 0); !pending.empty();) {
        boxes.push_back(std::move(pending.back()));
        pending.pop_back();
        depths = std::max(depths, boxes.back().depth + 1);
        addCallees(boxes.back().node, boxes.back().left);
    }
    if (const double width = widthOf(inlining.unattributedHeat, inlining.unattributedInstructions); width > 0)
        boxes.push_back({.left = 1 - width,
                         .width = width,
                         .title = u"unattributed"_s,
                         .amount = amountOf(inlining.unattributedHeat, inlining.unattributedInstructions)});
}

QString flamesCaveat()
{
    return u"Approximate: HotSpot names the Java code of only some instructions, and the others count for the next that it names."_s;
}

FactTable tableOf(const Flames& flames)
{
    constexpr int deepestIndent = 40;
    FactTable table{{{u"With callees"_s, true}, {u"Inlined method"_s}}};
    for (const Flames::Box& box : flames.boxes)
        table.rows.push_back({{box.amount}, {u"· "_s.repeated(std::min(box.depth, deepestIndent)) + box.title}});
    return table;
}

} // namespace asmheat
