#include "core/profile/inlining.h"

#include "core/support/text.h"

namespace asmheat {

namespace {

class TreeBuilder
{
public:
    explicit TreeBuilder(std::vector<Inlining::Node>& nodes)
        : m_nodes(nodes)
    {
    }

    int nodeOf(std::span<const Frame> frames)
    {
        // A margin cuts the outer frames off a region's last stack, which then hangs where its outermost is known.
        const auto known = m_firstOfMethod.find(frames.back().method);
        std::optional<int> node = known == m_firstOfMethod.end() ? std::nullopt : m_nodes[known->second].parent;
        for (const Frame& frame : frames | std::views::reverse) {
            const auto [child, isNew] = m_children.try_emplace({node, frame.method}, countOf(m_nodes));
            if (isNew) {
                m_firstOfMethod.try_emplace(frame.method, child->second);
                m_nodes.push_back({unescaped(frame.method), node, node ? m_nodes[*node].depth + 1 : 0});
            }
            node = child->second;
        }
        return node.value_or(0);
    }

private:
    std::vector<Inlining::Node>& m_nodes;
    std::map<std::pair<std::optional<int>, std::string_view>, int> m_children;
    std::map<std::string_view, int> m_firstOfMethod;
};

} // namespace

Inlining::Inlining(const MachineCode& code)
    : stackOf(code.operations.size())
{
    const Compilation& compilation = code.compilation;
    TreeBuilder tree(nodes);
    for (const int index : compilation.all().indices()) {
        if (std::vector<Frame> frames = parseComments(compilation.instructions[index]).frames; !frames.empty()) {
            stackOf[index] = countOf(stacks);
            const int node = tree.nodeOf(frames);
            stacks.push_back({std::move(frames), node});
        }
    }
    for (const int index : compilation.all().indices() | std::views::reverse) {
        const Block& block = code.graph.blocks[code.graph.blockOfInstruction[index]];
        const bool runsOn = index < block.instructions.last() || (block.next && !compilation.gapBefore[index + 1]);
        if (!stackOf[index] && runsOn)
            stackOf[index] = stackOf[index + 1];
        const double heat = compilation.heat.at(index, 0).value_or(0);
        const auto stack = stackOf[index];
        (stack ? nodes[stacks[*stack].node].ownHeat : unattributedHeat) += heat;
        ++(stack ? nodes[stacks[*stack].node].instructions : unattributedInstructions);
    }
    for (Node& node : nodes | std::views::reverse) {
        node.heat += node.ownHeat;
        if (node.parent) {
            nodes[*node.parent].heat += node.heat;
            nodes[*node.parent].instructions += node.instructions;
        }
    }
}

std::span<const Frame> Inlining::framesOf(int instruction) const
{
    const auto stack = stackOf[instruction];
    return stack ? stacks[*stack].frames : std::span<const Frame>();
}

bool Inlining::isUnder(int instruction, int node) const
{
    auto own = stackOf[instruction].transform([this](int stack) { return stacks[stack].node; });
    while (own && own > node)
        own = nodes[*own].parent;
    return own == node;
}

} // namespace asmheat
