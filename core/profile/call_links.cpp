#include "core/profile/call_links.h"

#include "core/code/flow/callee.h"
#include "core/code/idioms/instruction_window.h"
#include "core/read/saved/compile_log.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

using NodeKind = CallTree::Kind;

/// HotSpot prints a method before its calls are linked, so their targets say nothing, and callees are found by name.
class CallFinder
{
public:
    explicit CallFinder(const CallTree& tree)
        : m_tree(tree)
    {
        for (const int index : indicesOf(tree.nodes)) {
            const CallTree::Node& node = tree.nodes[index];
            if (node.parent)
                continue;
            if (node.kind == NodeKind::Method) {
                m_byName[canonicalMethod(node.name)] = index;
                m_bySimpleName[simpleNameOf(node.name)].push_back(index);
            } else if (node.kind == NodeKind::Stub) {
                addStub(index);
            }
        }
    }

    std::vector<int> calleesOf(const Spot& call, const InstructionWindow& window) const
    {
        const QString name = javaCalleeOf(call);
        if (name.isEmpty())
            return stubsCalledBy(call, window);
        std::vector<int> found = valuesAt(m_bySimpleName, name);
        if (isVirtualCall(call)) {
            const bool isOfInterface = window.comments(call.instruction).bytecode.starts_with("invokeinterface");
            std::ranges::copy(isOfInterface ? m_itableStubs : m_vtableStubs, std::back_inserter(found));
            return found;
        }
        const std::vector<const CallDecision*> decisions = call.in->decisionsAt(call.instruction);
        if (decisions.empty())
            return found.size() == 1 ? found : std::vector<int>();
        found.clear();
        for (const CallDecision* decision : decisions) {
            if (const auto known = m_byName.find(decision->callee); known != m_byName.end())
                found.push_back(known->second);
        }
        return found;
    }

private:
    static std::vector<int> valuesAt(const std::map<QString, std::vector<int>>& map, const QString& key)
    {
        const auto found = map.find(key);
        return found == map.end() ? std::vector<int>() : found->second;
    }

    void addStub(int index)
    {
        const CallTree::Node& stub = m_tree.nodes[index];
        if (stub.name.contains("VtableStub"_L1))
            (stub.name.contains("itbl"_L1) ? m_itableStubs : m_vtableStubs).push_back(index);
        else if (!stub.name.isEmpty())
            m_stubsByName[simpleNameOf(stub.name)].push_back(index);
        if (stub.spot) {
            const MachineCode& code = stub.spot->in->code;
            m_stubsByEnd[code.addressOf(code.compilation.all().last())] = {code.addressOf(0), index};
        }
    }

    std::optional<int> stubAt(std::optional<Address> address) const
    {
        const auto found = address ? m_stubsByEnd.lower_bound(*address) : m_stubsByEnd.end();
        return found != m_stubsByEnd.end() && found->second.first <= address ? std::optional(found->second.second)
                                                                             : std::nullopt;
    }

    /// `jbyte_arraycopy` goes on in `jbyte_disjoint_arraycopy` where the arrays do not overlap.
    std::vector<int> withStubsJumpedTo(int stub) const
    {
        std::set<int> all{stub};
        for (const Operation& operation : m_tree.nodes[stub].spot->in->code.operations)
            all.insert(stubAt(operation.isJump() ? operation.target : std::nullopt).value_or(stub));
        return all | std::ranges::to<std::vector>();
    }

    /// A stub that is far away is called through a register:
    ///     movabs $0x7fb237d1e400,%r10
    ///     call   *%r10
    std::vector<int> stubsCalledBy(const Spot& call, const InstructionWindow& window) const
    {
        const Operation& operation = window.operation(call.instruction);
        std::optional<Address> target = operation.target;
        if (const auto& operands = window.semantics(call.instruction).operands; !target && !operands.empty()) {
            const auto writer = window.writerOf(call.instruction, operands.front().base);
            target = writer && window.is(*writer, {"mov"}) ? window.constantOf(*writer) : std::nullopt;
        }
        if (const auto stub = stubAt(target))
            return withStubsJumpedTo(*stub);
        return valuesAt(m_stubsByName, simpleNameOf(calleeName(operation, window.comments(call.instruction))));
    }

    const CallTree& m_tree;
    std::map<QString, int> m_byName;
    std::map<QString, std::vector<int>> m_bySimpleName;
    std::map<QString, std::vector<int>> m_stubsByName;
    std::map<Address, std::pair<Address, int>> m_stubsByEnd;
    std::vector<int> m_itableStubs;
    std::vector<int> m_vtableStubs;
};

/// The samples that show that the call runs.
double heatAround(const Spot& call)
{
    const MachineCode& code = call.in->code;
    const Block& block = code.graph.blocks[code.graph.blockOfInstruction[call.instruction]];
    return std::max(call.heat(), valueOf(code.compilation.heat.sum(block.instructions)));
}

/// A call of a slow method gets no samples of its own, but the JVM has counted it.
bool isCountedOften(const Spot& call)
{
    constexpr std::int64_t often = 100;
    return std::ranges::any_of(call.in->decisionsAt(call.instruction),
                               [](const CallDecision* decision) { return decision->count.value_or(0) >= often; });
}

int rootAbove(const CallTree& tree, int node)
{
    while (const auto parent = tree.nodes[node].parent)
        node = *parent;
    return node;
}

void findCallSites(CallTree& tree)
{
    // A stray sample or two do not tell which of a slow method's callers keeps it busy.
    constexpr double tellingShare = 0.001;
    const double whole =
        std::ranges::fold_left(tree.nodes | std::views::transform(&CallTree::Node::self), 0.0, std::plus());
    const CallFinder finder(tree);
    std::map<int, std::vector<Spot>> unsampled;
    for (const auto& [profiled, nodes] : tree.nodesOfCode) {
        const InstructionWindow window(profiled->code);
        for (const int index : indicesOf(nodes)) {
            const Spot call{profiled, index};
            if (window.operation(index).control != Control::Call)
                continue;
            const bool isHot = whole == 0 || heatAround(call) > 0;
            for (const int callee : finder.calleesOf(call, window))
                (isHot ? tree.nodes[callee].callSites : unsampled[callee]).push_back(call);
        }
    }
    for (const int index : indicesOf(tree.nodes)) {
        std::vector<Spot>& sites = tree.nodes[index].callSites;
        if (std::ranges::none_of(sites, [whole](const Spot& site) { return heatAround(site) >= tellingShare * whole; }))
            std::ranges::copy_if(
                unsampled[index], std::back_inserter(sites),
                [isAnySampled = !sites.empty()](const Spot& site) { return isAnySampled || isCountedOften(site); });
        std::ranges::sort(sites, {}, [](const Spot& site) { return site.in->code.addressOf(site.instruction); });
        for (const Spot& site : sites)
            tree.callees[site].push_back(index);
    }
}

/// A method that calls itself is not its own caller.
std::optional<int> onlyCallerOf(const CallTree& tree, int callee)
{
    std::set<int> callers;
    for (const Spot& site : tree.nodes[callee].callSites) {
        if (const int caller = tree.nodeAt(site).value_or(callee); rootAbove(tree, caller) != callee)
            callers.insert(caller);
    }
    return callers.size() == 1 ? std::optional(*callers.begin()) : std::nullopt;
}

class TreeJoiner
{
public:
    explicit TreeJoiner(CallTree& tree)
        : m_tree(tree)
        , m_isPlaced(tree.nodes.size())
    {
    }

    void run()
    {
        std::vector<int> called;
        for (const int index : indicesOf(m_tree.nodes)) {
            if (const auto parent = m_tree.nodes[index].parent) {
                m_tree.nodes[*parent].children.push_back(index);
            } else if (const auto caller = onlyCallerOf(m_tree, index)) {
                m_calleesOf[*caller].push_back(index);
                called.push_back(index);
            } else {
                m_tree.roots.push_back(index);
            }
        }
        for (const int root : m_tree.roots)
            place(root, 0);
        // These call each other in a circle, or lie too deep.
        for (const int index : called) {
            if (!m_isPlaced[index])
                place(m_tree.roots.emplace_back(index), 0);
        }
        sortByWeight(m_tree.roots);
        std::ranges::stable_partition(m_tree.roots,
                                      [this](int root) { return m_tree.nodes[root].kind < NodeKind::Logging; });
        for (const int root : m_tree.roots)
            m_tree.whole += m_tree.nodes[root].total;
        for (std::vector<int>& callees : m_tree.callees | std::views::values)
            sortByWeight(callees);
    }

private:
    void sortByWeight(std::vector<int>& nodes) const
    {
        std::ranges::stable_sort(nodes, std::greater(), [this](int index) {
            return std::pair(m_tree.nodes[index].total, m_tree.nodes[index].instructions);
        });
    }

    void hangUnder(int caller, int callee)
    {
        CallTree::Node& node = m_tree.nodes[callee];
        node.parent = caller;
        node.call = CallTree::Outcome::Called;
        m_tree.nodes[caller].children.push_back(callee);
        for (const Spot& site : node.callSites) {
            if (m_tree.nodeAt(site) != caller)
                continue;
            if (const auto line = visibleLineIn(site.frames()); line && m_tree.nodes[caller].kind == NodeKind::Method)
                node.lines.insert(*line);
            for (const CallDecision* decision : site.in->decisionsAt(site.instruction)) {
                // The intrinsic for a virtual method calls those that override it.
                const bool isOwn = decision->outcome != CallTree::Outcome::Intrinsic &&
                                   (decision->isVirtual || decision->callee == canonicalMethod(node.name));
                if (node.kind == NodeKind::Method && isOwn &&
                    (!node.decision || decision->count > node.decision->count))
                    node.decision = decision;
            }
        }
    }

    void place(int index, int depth)
    {
        constexpr int deepestCall = 128;
        m_isPlaced[index] = true;
        for (const int callee : m_calleesOf[index]) {
            if (!m_isPlaced[callee] && depth < deepestCall)
                hangUnder(index, callee);
        }
        CallTree::Node& node = m_tree.nodes[index];
        node.total = node.self;
        for (const int child : node.children) {
            place(child, depth + 1);
            node.total += m_tree.nodes[child].total;
            node.instructions += m_tree.nodes[child].instructions;
        }
        sortByWeight(node.children);
        if (!node.spot && !node.children.empty())
            node.spot = m_tree.nodes[node.children.front()].spot;
    }

    CallTree& m_tree;
    std::vector<bool> m_isPlaced;
    std::map<int, std::vector<int>> m_calleesOf;
};

} // namespace

void linkCalls(CallTree& tree)
{
    findCallSites(tree);
    TreeJoiner(tree).run();
}

} // namespace asmheat
