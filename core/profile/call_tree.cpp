#include "core/profile/call_tree.h"

namespace asmheat {

namespace {

/// Deeper frames count for their ancestor at this depth.
constexpr int deepestNode = 256;

/// Finds the node of each stack, and adds those that are missing.
struct NodeFinder
{
    CallTree& tree;
    std::map<std::tuple<std::optional<int>, CodeKind, Method, ThreadState, std::optional<CallDecision::Outcome>>, int>
        children;
    std::vector<int> depths;

    int nodeFor(const StackTable<StackEntry>& stacks, int stack, double total)
    {
        const StackEntry& entry = stacks.innermost(stack);
        const StackId outer = stacks.outer(stack);
        const auto parent = outer.transform([this](int each) { return tree.nodeOfStack[each]; });
        // Overloads that call each other are one method to the reader, as is one that calls itself.
        if (parent && (depths[*parent] >= deepestNode ||
                       ((tree.isMeasured || entry.call == CallDecision::Outcome::Inlined) &&
                        entry.kind == tree.nodes[*parent].kind && entry.method == tree.nodes[*parent].method)))
            return *parent;
        // One call can be inlined in one compilation of its caller, and not in another.
        const auto [found, isNew] = children.try_emplace(
            {parent, entry.kind, entry.method, entry.state, tree.isMeasured ? std::nullopt : entry.call},
            countOf(tree.nodes));
        if (isNew) {
            tree.nodes.push_back({entry.kind, entry.method, entry.isUsers, entry.state, parent, entry.call});
            depths.push_back(parent ? depths[*parent] + 1 : 0);
            (parent ? tree.nodes[*parent].children : tree.roots).push_back(found->second);
        }
        if (tree.isMeasured && total == 0)
            return found->second;
        CallTree::Node& node = tree.nodes[found->second];
        node.decision = node.decision ? node.decision : entry.decision;
        if (const auto line = outer ? stacks.innermost(*outer).line : std::nullopt)
            node.lines.insert(*line);
        return found->second;
    }
};

void addCodeAndSamples(CallTree& tree, const Attribution& attribution)
{
    for (const auto& [profiled, stacks] : attribution.code) {
        std::vector<int>& nodes = tree.nodesOfCode[profiled];
        for (const int index : indicesOf(stacks)) {
            const InstructionRef instruction{profiled, index};
            CallTree::Node& node = tree.nodes[nodes.emplace_back(tree.nodeOfStack[stacks[index]])];
            ++node.instructions;
            if (!node.hottest || instruction.heat() > node.hottest->heat())
                node.hottest = instruction;
        }
    }
    for (const AttributedSample& sample : attribution.samples) {
        CallTree::Node& node = tree.nodes[tree.nodeOfStack[sample.stack]];
        node.self += sample.weight;
        if (sample.isVague && node.kind == CodeKind::Method && node.call != CallDecision::Outcome::Intrinsic)
            node.vague += sample.weight;
        if (!node.hottest)
            node.hottest = sample.instruction;
    }
}

void addLinkedCall(CallTree& tree, const LinkedCall& call, std::optional<int> line)
{
    const int caller = tree.nodeOfStack[call.caller];
    const int callee = tree.nodeOfStack[call.callee];
    CallTree::Node& node = tree.nodes[callee];
    if (std::vector<int>& callees = tree.callees[call.site]; !std::ranges::contains(callees, callee)) {
        node.callSites.push_back(call.site);
        callees.push_back(callee);
    }
    // A recursive call is within the weight of the outer one already.
    if (call.weight && !tree.isRecursive(callee) && caller != callee)
        tree.heatOfCalls[call.site] += *call.weight;
    if (node.parent != caller)
        return;
    if (line)
        node.lines.insert(*line);
    if (call.decision && (!node.decision || call.decision->count > node.decision->count))
        node.decision = call.decision;
}

/// A method can run as several compilations, and a call be made in several ways. The heaviest stands for them.
template<typename Value>
void chooseHeaviest(CallTree& tree, const StackTable<StackEntry>& stacks, std::span<const double> totals,
                    std::optional<Value> StackEntry::* ofEntry, std::optional<Value> CallTree::Node::* ofNode)
{
    std::map<std::pair<int, Value>, double> weights;
    for (const int stack : indicesOf(totals)) {
        const int index = tree.nodeOfStack[stack];
        const std::optional<Value> value = stacks.innermost(stack).*ofEntry;
        const StackId outer = stacks.outer(stack);
        std::optional<Value>& chosen = tree.nodes[index].*ofNode;
        if (!value || (outer && tree.nodeOfStack[*outer] == index))
            continue;
        const double weight = weights[{index, *value}] += totals[stack];
        if (weight > (chosen ? weights[{index, *chosen}] : -1))
            chosen = value;
    }
}

void addUpAndSort(CallTree& tree)
{
    std::vector<CallTree::Node>& nodes = tree.nodes;
    const auto weightOf = [&nodes](int index) { return std::pair(nodes[index].total, nodes[index].instructions); };
    for (CallTree::Node& node : nodes | std::views::reverse) {
        node.total = node.self;
        for (const int child : node.children) {
            node.total += nodes[child].total;
            node.instructions += nodes[child].instructions;
            node.leadsToUsers = node.leadsToUsers || nodes[child].leadsToUsers;
        }
        node.leadsToUsers = node.leadsToUsers || (node.isUsers && node.total > 0);
        std::ranges::stable_sort(node.children, std::greater(), weightOf);
        if (!node.hottest && !node.children.empty())
            node.hottest = nodes[node.children.front()].hottest;
    }
    std::ranges::stable_sort(tree.roots, std::greater(), weightOf);
    std::ranges::stable_partition(tree.roots, [&nodes](int root) { return nodes[root].kind < CodeKind::Profiler; });
    if (tree.isMeasured)
        std::ranges::stable_partition(tree.roots, [&nodes](int root) { return nodes[root].kind == CodeKind::Method; });
    tree.whole = sumOf(tree.roots, [&nodes](int root) { return nodes[root].total; });
    for (std::vector<int>& callees : tree.callees | std::views::values)
        std::ranges::stable_sort(callees, std::greater(), weightOf);
}

} // namespace

CallTree::CallTree(const Attribution& attribution)
    : isMeasured(attribution.isMeasured)
{
    const StackTable<StackEntry>& stacks = attribution.stacks;
    const std::vector<double> totals = attribution.totalsOfStacks();
    for (NodeFinder finder{*this}; const int stack : indicesOf(totals))
        nodeOfStack.push_back(finder.nodeFor(stacks, stack, totals[stack]));
    addCodeAndSamples(*this, attribution);
    for (const LinkedCall& call : attribution.calls)
        addLinkedCall(*this, call, stacks.innermost(call.caller).line);
    addUpAndSort(*this);
    chooseHeaviest(*this, stacks, totals, &StackEntry::tier, &Node::tier);
    chooseHeaviest(*this, stacks, totals, &StackEntry::call, &Node::call);
}

std::optional<int> CallTree::nodeAt(const InstructionRef& instruction) const
{
    const auto found = nodesOfCode.find(instruction.profiled);
    return found == nodesOfCode.end() ? std::nullopt : std::optional(found->second[instruction.index]);
}

std::span<const int> CallTree::calleesOf(const InstructionRef& call) const
{
    const auto found = callees.find(call);
    return found == callees.end() ? std::span<const int>() : found->second;
}

bool CallTree::isRecursive(int node) const
{
    std::optional<int> at = nodes[node].parent;
    while (at && (nodes[*at].kind != nodes[node].kind || nodes[*at].method != nodes[node].method))
        at = nodes[*at].parent;
    return at.has_value();
}

bool CallTree::isUnder(int node, int ancestor) const
{
    std::optional<int> at = node;
    while (at && at != ancestor)
        at = nodes[*at].parent;
    return at.has_value();
}

} // namespace asmheat
