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
    std::optional<Excerpt> best;
    // Of equally hot ones, that with most of the method's instructions. The address only makes the choice repeatable.
    std::tuple<double, int, Address> most{0, length + 1, 0};
    for (const auto& [profiled, nodes] : tree.nodesOfCode) {
        const MachineCode& code = profiled->code;
        const auto heatOf = [&](const Spot& spot) { return isWanted(nodes[spot.instruction]) ? spot.heat() : 0; };
        std::vector<Spot> spots;
        for (const int index : indicesOf(nodes)) {
            if (code.compilation.gapBefore[index])
                spots.clear();
            if (code.compilation.hidesHeat || isFiller(code.operations[index]))
                continue;
            if (countOf(spots) == length)
                spots.erase(spots.begin());
            spots.push_back({profiled, index});
            const std::tuple weight(std::ranges::fold_left(spots | std::views::transform(heatOf), 0.0, std::plus()),
                                    static_cast<int>(std::ranges::count_if(
                                        spots, [&](const Spot& spot) { return isWanted(nodes[spot.instruction]); })),
                                    code.addressOf(index));
            if (weight > most) {
                most = weight;
                const Spot hottest = std::ranges::max(spots, {}, heatOf);
                best = {nodes[hottest.instruction], hottest, spots};
            }
        }
    }
    return best;
}

/// The key of the method to show.
QString mostChangedMethod(const Changes& changes, const Sides<std::vector<int>>& owners)
{
    for (const ChangeReason& reason : changes.reasons) {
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
    const auto isSame = [](const ChangeReason& reason) { return std::holds_alternative<SameCode>(reason); };
    const bool isAllNoise =
        changes.calls.empty() && std::ranges::none_of(changes.times.parts, &TimeChange::exceedsNoise);
    if (changes.times.parts.empty() || isAllNoise || std::ranges::any_of(changes.reasons, isSame))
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
        excerpts[hand] = {owners[hand][excerpt->node], excerpt->hottest, excerpt->spots};
    }
    return excerpts;
}

} // namespace asmheat
