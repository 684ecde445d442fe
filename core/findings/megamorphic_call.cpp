#include "core/findings/rule_context.h"
#include "core/support/text.h"

// A call whose receiver has more types than the JIT can bet on, so that a stub looks the method up each time:
//     14.2%  call   ;*invokeinterface area {virtual_call}
//     27.1%  itable stub
//     37.0%  Square::area, Rect::area, Tri::area, Dot::area

namespace asmheat {

Findings MegamorphicCall::findIn(const RuleContext& context)
{
    constexpr double leastInStubs = 2;
    constexpr double leastOfTarget = 0.5;
    const CallTree& tree = context.tree();
    const auto isStub = [&tree](int node) { return tree.nodes[node].method.isDispatchStub(); };
    MegamorphicCall found;
    for (const int node : indicesOf(tree.nodes))
        found.inStubs += isStub(node) ? context.percent(tree.nodes[node].total) : 0;

    std::vector<InstructionRef> calls;
    std::map<InstructionRef, std::vector<Method>> targetsOfCall;
    for (const auto& [call, callees] : tree.callees) {
        if (!context.covers(call) || !isVirtualCall(call))
            continue;
        std::vector<Method>& targets = targetsOfCall[call];
        for (const int callee : callees) {
            if (!isStub(callee) && context.percent(tree.nodes[callee].total) >= leastOfTarget &&
                !std::ranges::contains(targets, tree.nodes[callee].method))
                targets.push_back(tree.nodes[callee].method);
        }
        // With one receiver, the call goes through its inline cache and is merely not inlined.
        if (targets.size() > 1 || (targets.empty() && std::ranges::any_of(callees, isStub)))
            calls.push_back(call);
    }
    if (calls.empty() && found.inStubs < leastInStubs)
        return {};
    const auto isInStub = [&](const AttributedSample& sample) { return isStub(tree.nodeOfStack[sample.stack]); };
    Finding finding = context.findingAt({}, calls, calls.empty() && tree.isMeasured ? isInStub : SampleFilter());
    finding.percent = context.percentOn(calls);
    std::set<Method> all;
    for (const InstructionRef& call : calls)
        all.insert(targetsOfCall[call].begin(), targetsOfCall[call].end());
    for (const Method& target : all)
        finding.percent += context.percentOn(context.frameOf(target));
    if (!calls.empty()) {
        found.callee = javaCalleeOf(*finding.sites.front().instruction);
        found.targets = targetsOfCall[*finding.sites.front().instruction];
    }
    finding.percent += found.inStubs;
    finding.isCertain = found.inStubs >= leastInStubs;
    finding.evidence = found;
    return {finding};
}

} // namespace asmheat
