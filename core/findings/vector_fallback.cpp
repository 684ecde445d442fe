#include "core/findings/rule_context.h"
#include "core/support/text.h"

#include <QRegularExpression>

// The Vector API's plain Java, which runs wherever C2 has no intrinsic for an operation or cannot tell the species:
//     21.4%  c2  jdk.incubator.vector.IntVector::bOpTemplate
//      9.8%  c2  jdk.incubator.vector.IntVector::lambda$compareTemplate$56

namespace asmheat {

Findings VectorFallback::findIn(const RuleContext& context)
{
    static const QRegularExpression worksByLane(
        uR"(^jdk\.incubator\.vector\..*::(lambda\$|([ubtrv]|ld|st|ldLong|stLong)Op|bTest|rvOp))"_s);
    const CallTree& tree = context.tree();
    const CallTree::Node* hottest = nullptr;
    std::vector<InstructionRef> instructions;
    double heat = 0;
    for (std::vector<int> pending = tree.roots; !pending.empty();) {
        for (const int index : std::exchange(pending, {})) {
            const CallTree::Node& node = tree.nodes[index];
            if (!node.method.name().contains(worksByLane)) {
                std::ranges::copy(node.children, std::back_inserter(pending));
                continue;
            }
            heat += node.total;
            hottest = hottest && hottest->total >= node.total ? hottest : &node;
            if (node.hottest && !std::ranges::contains(instructions, *node.hottest))
                instructions.push_back(*node.hottest);
        }
    }
    if (!hottest)
        return {};
    Finding finding = context.findingAt(VectorFallback{hottest->method}, instructions);
    finding.percent = context.percent(heat);
    finding.isCertain = true;
    return {finding};
}

} // namespace asmheat
