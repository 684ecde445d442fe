#include "core/findings/dear_call.h"

#include "core/findings/finding.h"
#include "core/profile/call_tree.h"
#include "core/profile/heat_scale.h"

namespace asmheat {

namespace {

double heatInPlatform(const CallTree& tree, int index)
{
    const CallTree::Node& node = tree.nodes[index];
    double heat = node.self;
    for (const int child : node.children)
        heat += isUsersMethod(tree.nodes[child]) ? 0 : heatInPlatform(tree, child);
    return heat;
}

} // namespace

std::optional<DearCall> dearestCallOf(const ForkRef& fork)
{
    constexpr double leastPercent = 20;
    const CallTree& tree = callTreeOf(fork);
    const HeatScale scale(fork);
    DearCall dearest;
    for (const int index : indicesOf(tree.nodes)) {
        const CallTree::Node& node = tree.nodes[index];
        if (node.kind != CallTree::Kind::Method || isUsersMethod(node) || !node.parent ||
            !isUsersMethod(tree.nodes[*node.parent]))
            continue;
        if (const double percent = scale.percent(heatInPlatform(tree, index)).value_or(0); percent > dearest.percent)
            dearest = {index, percent};
    }
    const auto explainsIt = [&](const Finding& finding) {
        const auto node = finding.sites.empty() ? std::nullopt : tree.nodeAt(finding.sites.front().spot);
        return node && tree.isUnder(*node, dearest.node) && finding.percent >= dearest.percent / 2;
    };
    if (!scale.isOfTime() || dearest.percent < leastPercent || std::ranges::any_of(findingsOf(fork), explainsIt))
        return std::nullopt;
    return dearest;
}

} // namespace asmheat
