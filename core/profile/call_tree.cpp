#include "core/profile/call_tree.h"

namespace asmheat {

namespace {

/// Deeper frames count for their ancestor at this depth.
constexpr int deepestNode = 256;

class TreeFolder
{
public:
    TreeFolder(CallTree& tree, const Attribution& attribution)
        : m_tree(tree)
        , m_attribution(attribution)
        , m_stacks(attribution.stacks)
        , m_totals(attribution.totalsOfStacks())
    {
    }

    void run()
    {
        for (const int stack : std::views::iota(0, m_stacks.size()))
            m_tree.nodeOfStack.push_back(nodeFor(stack));
        addCode();
        for (const AttributedSample& sample : m_attribution.samples)
            add(sample);
        for (const LinkedCall& call : m_attribution.calls)
            add(call);
        addUp();
        chooseHeaviest(&StackEntry::tier, &CallTree::Node::tier);
        chooseHeaviest(&StackEntry::call, &CallTree::Node::call);
    }

private:
    CallTree::Node& nodeOf(int stack) { return m_tree.nodes[m_tree.nodeOfStack[stack]]; }

    int nodeFor(int stack)
    {
        const StackEntry& entry = m_stacks.innermost(stack);
        const StackId outer = m_stacks.outer(stack);
        const auto parent = outer.transform([this](int each) { return m_tree.nodeOfStack[each]; });
        // Overloads that call each other are one method to the reader, as is one that calls itself.
        if (parent && (m_depths[*parent] >= deepestNode ||
                       ((m_tree.isMeasured || entry.call == CallDecision::Outcome::Inlined) &&
                        entry.kind == m_tree.nodes[*parent].kind && entry.method == m_tree.nodes[*parent].method)))
            return *parent;
        // One call can be inlined in one compilation of its caller, and not in another.
        const auto [found, isNew] = m_children.try_emplace(
            {parent, entry.kind, entry.method, entry.state, m_tree.isMeasured ? std::nullopt : entry.call},
            countOf(m_tree.nodes));
        if (isNew) {
            m_tree.nodes.push_back({entry.kind, entry.method, entry.isUsers, entry.state, parent, entry.call});
            m_depths.push_back(parent ? m_depths[*parent] + 1 : 0);
            (parent ? m_tree.nodes[*parent].children : m_tree.roots).push_back(found->second);
        }
        CallTree::Node& node = m_tree.nodes[found->second];

        if (m_tree.isMeasured && m_totals[stack] == 0)
            return found->second;
        node.decision = node.decision ? node.decision : entry.decision;
        if (const auto line = outer ? m_stacks.innermost(*outer).line : std::nullopt)
            node.lines.insert(*line);
        return found->second;
    }

    static void consider(CallTree::Node& node, const InstructionRef& instruction)
    {
        if (!node.hottest || instruction.heat() > node.hottest->heat())
            node.hottest = instruction;
    }

    void addCode()
    {
        for (const auto& [profiled, stacks] : m_attribution.code) {
            std::vector<int>& nodes = m_tree.nodesOfCode[profiled];
            for (const int index : indicesOf(stacks)) {
                CallTree::Node& node = m_tree.nodes[nodes.emplace_back(m_tree.nodeOfStack[stacks[index]])];
                ++node.instructions;
                consider(node, {profiled, index});
            }
        }
    }

    void add(const AttributedSample& sample)
    {
        CallTree::Node& node = nodeOf(sample.stack);
        node.self += sample.weight;
        if (sample.isVague && node.kind == CodeKind::Method && node.call != CallDecision::Outcome::Intrinsic)
            node.vague += sample.weight;
        if (sample.instruction && !node.hottest)
            node.hottest = sample.instruction;
    }

    void add(const LinkedCall& call)
    {
        CallTree::Node& node = nodeOf(call.callee);
        if (std::vector<int>& callees = m_tree.callees[call.site];
            !std::ranges::contains(callees, m_tree.nodeOfStack[call.callee])) {
            node.callSites.push_back(call.site);
            callees.push_back(m_tree.nodeOfStack[call.callee]);
        }
        // A recursive call is within the weight of the outer one already.
        if (call.weight && !m_tree.isRecursive(m_tree.nodeOfStack[call.callee]) &&
            m_tree.nodeOfStack[call.caller] != m_tree.nodeOfStack[call.callee])
            m_tree.heatOfCalls[call.site] += *call.weight;
        if (node.parent != m_tree.nodeOfStack[call.caller])
            return;
        if (const auto line = m_stacks.innermost(call.caller).line)
            node.lines.insert(*line);
        if (call.decision && (!node.decision || call.decision->count > node.decision->count))
            node.decision = call.decision;
    }

    /// A method can run as several compilations, and a call be made in several ways. The heaviest stands for them.
    template<typename Value>
    void chooseHeaviest(std::optional<Value> StackEntry::* ofEntry, std::optional<Value> CallTree::Node::* ofNode)
    {
        std::map<std::pair<int, Value>, double> weights;
        for (const int stack : indicesOf(m_totals)) {
            const int index = m_tree.nodeOfStack[stack];
            const std::optional<Value> value = m_stacks.innermost(stack).*ofEntry;
            const StackId outer = m_stacks.outer(stack);
            std::optional<Value>& chosen = m_tree.nodes[index].*ofNode;
            if (!value || (outer && m_tree.nodeOfStack[*outer] == index))
                continue;
            const double weight = weights[{index, *value}] += m_totals[stack];
            if (weight > (chosen ? weights[{index, *chosen}] : -1))
                chosen = value;
        }
    }

    void sortByWeight(std::vector<int>& nodes) const
    {
        std::ranges::stable_sort(nodes, std::greater(), [this](int index) {
            return std::pair(m_tree.nodes[index].total, m_tree.nodes[index].instructions);
        });
    }

    void addUp()
    {
        for (CallTree::Node& node : m_tree.nodes | std::views::reverse) {
            node.total = node.self;
            for (const int child : node.children) {
                node.total += m_tree.nodes[child].total;
                node.instructions += m_tree.nodes[child].instructions;
                node.leadsToUsers = node.leadsToUsers || m_tree.nodes[child].leadsToUsers;
            }
            node.leadsToUsers = node.leadsToUsers || (node.isUsers && node.total > 0);
            sortByWeight(node.children);
            if (!node.hottest && !node.children.empty())
                node.hottest = m_tree.nodes[node.children.front()].hottest;
        }
        sortByWeight(m_tree.roots);
        std::ranges::stable_partition(m_tree.roots,
                                      [this](int root) { return m_tree.nodes[root].kind < CodeKind::Profiler; });
        if (m_tree.isMeasured)
            std::ranges::stable_partition(m_tree.roots,
                                          [this](int root) { return m_tree.nodes[root].kind == CodeKind::Method; });
        for (const int root : m_tree.roots)
            m_tree.whole += m_tree.nodes[root].total;
        for (std::vector<int>& callees : m_tree.callees | std::views::values)
            sortByWeight(callees);
    }

    CallTree& m_tree;
    const Attribution& m_attribution;
    const StackTable<StackEntry>& m_stacks;
    std::vector<double> m_totals;
    std::map<std::tuple<std::optional<int>, CodeKind, Method, ThreadState, std::optional<CallDecision::Outcome>>, int>
        m_children;
    std::vector<int> m_depths;
};

} // namespace

CallTree::CallTree(const Attribution& attribution)
    : isMeasured(attribution.isMeasured)
{
    TreeFolder(*this, attribution).run();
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
