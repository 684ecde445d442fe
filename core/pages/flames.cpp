#include "core/pages/flames.h"

#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/heat_format.h"
#include "core/wording/names.h"

#include <utility>

namespace asmheat {

Flames::Flames(const Profile& profile)
{
    // No screen has a pixel for less.
    constexpr double narrowest = 0.0005;
    const CallTree& tree = profile.tree;
    const HeatFormat format(profile.scale, Unit::Percent);
    const auto weightOf = [&tree](int node) {
        return tree.whole > 0 ? tree.nodes[node].total : tree.nodes[node].instructions;
    };
    const double whole = std::ranges::fold_left(tree.roots | std::views::transform(weightOf), 0.0, std::plus());
    const std::function<void(std::span<const int>, int, double)> add = [&](std::span<const int> nodes, int depth,
                                                                           double left) {
        for (const int index : nodes) {
            const CallTree::Node& node = tree.nodes[index];
            const double width = whole > 0 ? weightOf(index) / whole : 0;
            if (width >= narrowest) {
                boxes.push_back(
                    {index, node.kind == CodeKind::Method, depth, left, width, node.self / whole, nodeTitle(node),
                     tree.whole > 0 ? format.amount(node.total) : counted(node.instructions, u"instruction"),
                     dotted({nodeHelp(node), jitText(node)})});
                depths = std::max(depths, depth + 1);
                add(node.children, depth + 1, left);
            }
            left += width;
        }
    };
    add(tree.roots, 0, 0);
}

QString flamesCaveat()
{
    return u"Approximate: HotSpot names the Java code of only some instructions, and the others count for the next that it names."_s;
}

FactTable tableOf(const Flames& flames)
{
    constexpr int deepestIndent = 40;
    FactTable table{{{u"With callees"_s, true}, {u"Method"_s}}};
    for (const Flames::Box& box : flames.boxes)
        table.rows.push_back({{box.amount}, {u"· "_s.repeated(std::min(box.depth, deepestIndent)) + box.title}});
    return table;
}

} // namespace asmheat
