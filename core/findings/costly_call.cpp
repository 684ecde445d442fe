#include "core/findings/costly_call.h"

namespace asmheat {

namespace {

double heatInLibrary(const CallTree& tree, int index)
{
    const CallTree::Node& node = tree.nodes[index];
    double heat = node.self;
    for (const int child : node.children)
        heat +=
            tree.nodes[child].isUsers || tree.nodes[child].kind == CodeKind::Waiting ? 0 : heatInLibrary(tree, child);
    return heat;
}

} // namespace

std::optional<CostlyCall> costliestCallIn(const Profile& profile, const Findings& findings)
{
    constexpr double leastPercent = 20;
    const CallTree& tree = profile.tree;
    CostlyCall costliest;
    for (const int index : indicesOf(tree.nodes)) {
        const CallTree::Node& node = tree.nodes[index];
        if (node.kind != CodeKind::Method || node.isUsers || !node.parent || !tree.nodes[*node.parent].isUsers)
            continue;
        if (const double percent = profile.percent(heatInLibrary(tree, index)); percent > costliest.percent)
            costliest = {index, percent};
    }
    const auto explainsIt = [&](const Finding& finding) {
        return !finding.sites.empty() && finding.sites.front().within == tree.nodes[costliest.node].method &&
               finding.percent >= costliest.percent / 2;
    };
    if (!profile.scale.isOfTime() || costliest.percent < leastPercent || std::ranges::any_of(findings, explainsIt))
        return std::nullopt;
    return costliest;
}

} // namespace asmheat
