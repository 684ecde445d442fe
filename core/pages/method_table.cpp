#include "core/pages/cells.h"
#include "core/pages/overview_sections.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"

namespace asmheat {

namespace {

/// One method in all its nodes.
struct MethodTally
{
    /// That with most samples of its own.
    int node = 0;
    double self = 0;
    double total = 0;
    /// Of its own samples, by title.
    std::map<QString, double> callers;
};

QString callersCellText(const MethodTally& tally)
{
    constexpr int mostCallers = 3;
    constexpr double leastShare = 0.1;
    auto callers = tally.callers | std::ranges::to<std::vector<std::pair<QString, double>>>();
    std::ranges::stable_sort(callers, std::greater(), [](const auto& each) { return each.second; });
    QStringList texts;
    for (const auto& [title, heat] : callers | std::views::take(mostCallers)) {
        if (heat >= leastShare * tally.self || texts.isEmpty())
            texts << (heat < tally.self * 0.995 ? u"%1 (%2% of it)"_s.arg(title, fixed(100 * heat / tally.self, 0))
                                                : title);
    }
    return dotted(texts);
}

} // namespace

FactTable hottestMethodTable(const ForkRef& fork, const Profile& profile)
{
    constexpr int mostMethods = 12;
    const CallTree& tree = profile.tree;
    std::map<std::tuple<CodeKind, Method, ThreadState>, MethodTally> byMethod;
    for (const int index : indicesOf(tree.nodes)) {
        const CallTree::Node& node = tree.nodes[index];
        if (node.total == 0)
            continue;
        MethodTally& tally = byMethod.try_emplace({node.kind, node.method, node.state}, index).first->second;
        tally.node = node.self > tree.nodes[tally.node].self ? index : tally.node;
        tally.self += node.self;
        tally.total += tree.isRecursive(index) ? 0 : node.total;
        if (node.parent && node.self > 0)
            tally.callers[nodeTitle(tree.nodes[*node.parent])] += node.self;
    }
    auto tallies = byMethod | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
    std::ranges::stable_sort(tallies, std::greater(), &MethodTally::self);

    FactTable table{{{u"Own"_s, true}, {u"Total"_s, true}, {u"Method"_s}, {u"Called by"_s}}};
    for (const MethodTally& tally : tallies | std::views::take(mostMethods)) {
        const CallTree::Node& node = tree.nodes[tally.node];
        if (profile.percent(tally.self) >= 0.5)
            table.rows.push_back({percentCell(profile.percent(tally.self)),
                                  {fixed(profile.percent(tally.total), 2) + u'%'},
                                  {.text = nodeTitle(node),
                                   .link = linkToNode(fork, tree, tally.node, false),
                                   .toolTip = nodeHelp(node)},
                                  mutedCell(callersCellText(tally))});
    }
    dropEmptyColumns(table);
    return table;
}

} // namespace asmheat
