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
        const auto heatOf = [&](const InstructionRef& instruction) {
            return isWanted(nodes[instruction.index]) ? instruction.heat() : 0;
        };
        std::vector<InstructionRef> instructions;
        for (const int index : indicesOf(nodes)) {
            if (code.compilation.gapBefore[index])
                instructions.clear();
            if (code.compilation.hidesHeat || isFiller(code.operations[index]))
                continue;
            if (countOf(instructions) == length)
                instructions.erase(instructions.begin());
            instructions.push_back({profiled, index});
            const std::tuple weight(
                std::ranges::fold_left(instructions | std::views::transform(heatOf), 0.0, std::plus()),
                static_cast<int>(std::ranges::count_if(
                    instructions,
                    [&](const InstructionRef& instruction) { return isWanted(nodes[instruction.index]); })),
                code.addressOf(index));
            if (weight > most) {
                most = weight;
                const InstructionRef hottest = std::ranges::max(instructions, {}, heatOf);
                best = {nodes[hottest.index], hottest, instructions};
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
            return keyOfMethod(callTreeOf(changes.forks.right).nodes[owner].method);
        }
    }
    std::map<QString, double> changeByMethod;
    for (const LeftOrRight which : leftAndRight) {
        const CallTree& tree = callTreeOf(changes.forks[which]);
        for (const int node : indicesOf(tree.nodes)) {
            const CallTree::Node& owner = tree.nodes[owners[which][node]];
            if (owner.kind == CodeKind::Method)
                changeByMethod[keyOfMethod(owner.method)] += (which == LeftOrRight::Left ? -1 : 1) *
                                                             changes.times.whole[which] * tree.nodes[node].self /
                                                             tree.whole;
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
    for (const LeftOrRight which : leftAndRight) {
        const CallTree& tree = callTreeOf(changes.forks[which]);
        std::vector<bool> isOfMethod;
        for (const int owner : owners[which])
            isOfMethod.push_back(keyOfMethod(tree.nodes[owner].method) == method);
        // What took the place of a method that is gone is most likely this side's hottest code.
        const auto excerpt = hottestStretch(tree, [&](int node) { return isOfMethod[node]; }).or_else([&tree] {
            return hottestStretch(tree, [&tree](int node) { return tree.nodes[node].kind == CodeKind::Method; });
        });
        if (!excerpt)
            return std::nullopt;
        excerpts[which] = {owners[which][excerpt->node], excerpt->hottest, excerpt->instructions};
    }
    return excerpts;
}

} // namespace asmheat
