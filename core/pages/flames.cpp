#include "core/pages/flames.h"

#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/heat_format.h"

namespace asmheat {

namespace {

/// Boxes come before their callees, so those follow it up to the next one that is no deeper.
IndexRange boxesBelow(const Flames& flames, int box)
{
    const int depth = box < 0 ? -1 : flames.boxes[box].depth;
    const auto end = std::ranges::find_if(flames.boxes | std::views::drop(box + 1),
                                          [depth](const Flames::Box& each) { return each.depth <= depth; });
    return {box + 1, static_cast<int>(end - flames.boxes.begin())};
}

/// -1 for a root.
int callerOfBox(const Flames& flames, int box)
{
    int caller = box - 1;
    while (caller >= 0 && flames.boxes[caller].depth >= flames.boxes[box].depth)
        --caller;
    return caller;
}

/// A pool's threads all begin with the same few frames.
int firstTellingBox(const Flames& flames)
{
    constexpr double nearlyAll = 0.95;
    int box = -1;
    for (const auto& boxes = flames.boxes; box + 1 < countOf(boxes) && boxes[box + 1].depth == box + 1 &&
                                           boxes[box + 1].width >= nearlyAll && !boxes[box + 1].isUsers;)
        ++box;
    return box < 2 || boxesBelow(flames, box).isEmpty() ? -1 : box;
}

} // namespace

Flames flamesOf(const Profile& profile)
{
    // No screen has a pixel for less.
    constexpr double narrowest = 0.0005;
    const CallTree& tree = profile.tree;
    const HeatFormat format(profile.scale, Unit::Percent);
    const auto weightOf = [&tree](int node) {
        return tree.whole > 0 ? tree.nodes[node].total : tree.nodes[node].instructions;
    };
    const double whole = sumOf(tree.roots, weightOf);
    Flames flames{
        .caveat =
            tree.isMeasured
                ? QString()
                : u"Approximate: HotSpot names the Java code of only some instructions, and the others count for the next that it names."_s};
    const std::function<void(std::span<const int>, int, double)> add = [&](std::span<const int> nodes, int depth,
                                                                           double left) {
        for (const int index : nodes) {
            const CallTree::Node& node = tree.nodes[index];
            const double width = whole > 0 ? weightOf(index) / whole : 0;
            if (width >= narrowest) {
                flames.boxes.push_back(
                    {index, node.kind == CodeKind::Method, node.isUsers && tree.isMeasured, depth, left, width,
                     node.self / whole, nodeTitle(node),
                     tree.whole > 0 ? format.amount(node.total) : counted(node.instructions, u"instruction"),
                     dotted({nodeHelp(node), jitText(node)})});
                flames.depths = std::max(flames.depths, depth + 1);
                add(node.children, depth + 1, left);
            }
            left += width;
        }
    };
    add(tree.roots, 0, 0);
    return flames;
}

FlameExcerpt::FlameExcerpt(const Flames& whole, std::optional<int> box)
{
    constexpr int mostLevels = 8;
    const int top = box.value_or(firstTellingBox(whole));
    const Flames::Box frame = top < 0 ? Flames::Box{.depth = -1, .width = 1} : whole.boxes[top];
    const int caller = top < 0 ? -1 : callerOfBox(whole, top);
    for (const int wide : {caller, top}) {
        if (wide < 0)
            continue;
        Flames::Box& added = flames.boxes.emplace_back(whole.boxes[wide]);
        std::tie(added.depth, added.left, added.width) = std::tuple(countOf(targets), 0, 1);
        targets.emplace_back(wide == top || whole.boxes[wide].depth > 0 ? caller : -1);
    }
    const int first = countOf(targets);
    flames.depths = std::max(1, first);
    for (const int index : boxesBelow(whole, top).indices()) {
        Flames::Box inner = whole.boxes[index];
        const bool hasCallees = index + 1 < countOf(whole.boxes) && whole.boxes[index + 1].depth > inner.depth;
        inner.depth += first - frame.depth - 1;
        inner.left = (inner.left - frame.left) / frame.width;
        inner.width /= frame.width;
        if (inner.depth >= mostLevels)
            continue;
        flames.depths = std::max(flames.depths, inner.depth + 1);
        flames.boxes.push_back(inner);
        targets.push_back(hasCallees ? std::optional(index) : std::nullopt);
    }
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
