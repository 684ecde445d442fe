#include "core/changes/changed_code.h"

#include "core/compare/sequence.h"

#include <cmath>

namespace asmheat {

namespace {

/// By node: the user's method that it is part of or, where there is none, its root.
std::vector<int> ownersIn(const CallTree& tree)
{
    std::vector<int> owners;
    for (int node : indicesOf(tree.nodes)) {
        const auto own = usersMethodAt(tree, node);
        while (!own && tree.nodes[node].parent)
            node = tree.nodes[node].parent.value_or(0);
        owners.push_back(own.value_or(node));
    }
    return owners;
}

std::optional<Excerpt> hottestStretch(const CallTree& tree, const std::function<bool(int node)>& isWanted)
{
    constexpr int length = 9;
    // HotSpot interleaves the code of inlined methods, but not by much.
    constexpr int widestGap = 6;
    std::optional<Excerpt> best;
    std::pair<double, Address> most{0, std::numeric_limits<Address>::max()};
    for (const auto& [profiled, nodes] : tree.nodesOfCode) {
        const MachineCode& code = profiled->code;
        std::vector<Spot> spots;
        for (const int index : indicesOf(nodes)) {
            if (code.compilation.hidesHeat || !isWanted(nodes[index]) || isFiller(code.operations[index]))
                continue;
            if (!spots.empty() && (index - spots.back().instruction > widestGap || code.compilation.gapBefore[index]))
                spots.clear();
            if (countOf(spots) == length)
                spots.erase(spots.begin());
            spots.push_back({profiled, index});
            double heat = 0;
            for (const Spot& spot : spots)
                heat += code.compilation.heat.at(spot.instruction, 0).value_or(0) + spot.heat();
            if (const std::pair weight(heat, code.addressOf(index)); weight > most) {
                most = weight;
                best = {nodes[std::ranges::max(spots, {}, &Spot::heat).instruction], spots};
            }
        }
    }
    return best;
}

/// The key of the method to show.
QString mostChangedMethod(const Changes& changes, const Sides<std::vector<int>>& owners)
{
    for (const Reason& reason : changes.reasons) {
        if (const auto* call = std::get_if<CallChange>(&reason); call && call->node.left && call->node.right) {
            const int owner = owners.right[*call->node.right];
            return keyOfMethod(callTreeOf(changes.forks.right).nodes[owner].name);
        }
    }
    std::map<QString, double> changeByMethod;
    for (const Hand hand : bothHands) {
        const CallTree& tree = callTreeOf(changes.forks[hand]);
        for (const int node : indicesOf(tree.nodes)) {
            const CallTree::Node& owner = tree.nodes[owners[hand][node]];
            if (owner.kind == CallTree::Kind::Method)
                changeByMethod[keyOfMethod(owner.name)] +=
                    (hand == Hand::Left ? -1 : 1) * changes.times.whole[hand] * tree.nodes[node].self / tree.whole;
        }
    }
    const auto most =
        std::ranges::max_element(changeByMethod, {}, [](const auto& each) { return std::abs(each.second); });
    return most == changeByMethod.end() ? QString() : most->first;
}

} // namespace

std::optional<Sides<Excerpt>> mostChangedCode(const Changes& changes)
{
    const auto isSame = [](const Reason& reason) { return std::holds_alternative<SameCode>(reason); };
    if (changes.times.parts.empty() || std::ranges::any_of(changes.reasons, isSame))
        return std::nullopt;
    const Sides<std::vector<int>> owners{ownersIn(callTreeOf(changes.forks.left)),
                                         ownersIn(callTreeOf(changes.forks.right))};
    const QString method = mostChangedMethod(changes, owners);
    Sides<Excerpt> excerpts;
    for (const Hand hand : bothHands) {
        const CallTree& tree = callTreeOf(changes.forks[hand]);
        std::vector<bool> isOfMethod;
        for (const int owner : owners[hand])
            isOfMethod.push_back(keyOfMethod(tree.nodes[owner].name) == method);
        // What took the place of a method that is gone is most likely this side's hottest code.
        const auto excerpt = hottestStretch(tree, [&](int node) { return isOfMethod[node]; }).or_else([&tree] {
            return hottestStretch(tree, [&tree](int node) { return tree.nodes[node].kind == CallTree::Kind::Method; });
        });
        if (!excerpt)
            return std::nullopt;
        excerpts[hand] = {owners[hand][excerpt->node], excerpt->spots};
    }
    return excerpts;
}

} // namespace asmheat
