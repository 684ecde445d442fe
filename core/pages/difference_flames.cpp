#include "core/pages/changes_page.h"
#include "core/pages/flames.h"
#include "core/support/text.h"
#include "core/wording/change_text.h"
#include "core/wording/verdict_text.h"

namespace asmheat {
namespace {

/// What knows each node again on the other side. Inferred stacks can hang one method under different callers.
std::vector<QString> pathsOfNodes(const ForkRef& fork, const TimeChanges& times)
{
    const CallTree& tree = callTreeOf(fork);
    std::vector<QString> paths;
    for (const CallTree::Node& node : tree.nodes) {
        const QString own = QString::number(std::to_underlying(node.kind)) + times.keyOfNode(node, fork);
        paths.push_back(times.isMeasured && node.parent ? QString::number(qHash(paths[*node.parent])) + own : own);
    }
    return paths;
}

} // namespace

std::vector<Section> differenceFlameSections(const Changes& changes)
{
    if (!changes.slower || changes.isOnlyNoise())
        return {};
    const LeftOrRight slow = *changes.slower;
    const auto paths = onEachSide([&](LeftOrRight which) { return pathsOfNodes(changes.forks[which], changes.times); });
    QHash<QString, Sides<double>> amounts;
    for (const LeftOrRight which : leftAndRight) {
        const CallTree& tree = callTreeOf(changes.forks[which]);
        for (const int node : indicesOf(tree.nodes))
            amounts[paths[which][node]][which] += changes.times.isMeasured || !tree.isRecursive(node)
                                                      ? changes.amountOf(which, tree.nodes[node].total)
                                                      : 0;
    }

    Flames flames = flamesOf(profileOf(changes.forks[slow]));
    if (flames.depths < 2)
        return {};
    for (Flames::Box& box : flames.boxes) {
        const Sides<double> amount = amounts.value(paths[slow][box.node]);
        const bool hasChanged = changes.times.exceedsNoise(amount);
        box.change = hasChanged ? amount.change() / amount.larger() : 0;
        box.isOneSided = hasChanged && amount[opposite(slow)] == 0;
        box.amount = hasChanged ? changeNumber(changes.times, amount.change()) : QString();
        box.method =
            dotted({box.method.isEmpty() ? box.title : box.method,
                    u"%1 → %2 %3"_s.arg(amountNumber(changes.times, amount.left),
                                        amountNumber(changes.times, amount.right), amountUnit(changes.times))});
    }
    return {
        {u"Calls of %1 · blue is less time on the right, red is more, hatched has no samples on the other side"_s.arg(
             sideNames(changes.forks)[slow]),
         std::move(flames), true}};
}

} // namespace asmheat
