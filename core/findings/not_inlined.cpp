#include "core/findings/rule_context.h"
#include "core/support/text.h"

// A hot call that costs much beside what the callee does:
//            call classify                   9.4%  mov  %eax,-0x14000(%rsp)
//     16.0%  mov  0xc(%rsp),%r8d                   lea  0x1(%rdx),%eax
//                                                  pop  %rbp
//                                            9.8%  cmp  0x450(%r15),%rsp

namespace asmheat {

namespace {

bool isCallByJmh(const InstructionRef& call)
{
    const auto frames = call.frames();
    return frames.empty() || frames.front().method.isGeneratedByJmh();
}

/// A method in all its nodes of the call tree.
struct CalledMethod
{
    std::set<InstructionRef> calls;
    double total = 0;
};

Finding overheadOf(const RuleContext& context, const Method& method, const CalledMethod& callee)
{
    constexpr double leastShareOfCall = 0.25;
    constexpr double certainShareOfCall = 0.5;
    const CallTree& tree = context.tree();
    auto calls = filtered(callee.calls, [&](const InstructionRef& call) {
        return context.covers(call) && !isCallByJmh(call) && std::ranges::none_of(tree.calleesOf(call), [&](int node) {
                   return tree.nodes[node].kind == CodeKind::Method && tree.nodes[node].method != method;
               });
    });
    // Less could not reach the share that is shown, or that a comparison looks for.
    constexpr double leastPercent = 0.5;
    if (calls.empty() || context.percent(callee.total) < leastPercent ||
        method.name().startsWith("org.openjdk.jmh.infra."_L1))
        return {};
    std::ranges::sort(calls, {}, &InstructionRef::address);
    const Finding atCalls = context.findingAt({}, calls);
    std::vector<InstructionRef> instructions = context.frameOf(method);
    appendTo(instructions, calls);
    Finding finding = context.findingAt({}, instructions);
    finding.sites = atCalls.sites;

    // Where it calls itself, those calls are within it too.
    const SampleFilter isWithin =
        samplesWithin(context.profile(), [&method](const StackEntry& entry) { return entry.method == method; });
    double work = context.percent(callee.total);
    for (const int index : finding.samples) {
        const AttributedSample& sample = context.profile().attribution.samples[index];
        work -= isWithin(sample) ? context.percent(sample.weight) : 0;
    }
    const std::vector<const CallDecision*> decisions = atCalls.placed().profiled->decisionsAt(atCalls.placed().index);
    const NotInlined found{method, decisions.empty() ? nullptr : decisions.front(), std::max(0.0, work)};
    finding.isCertain = finding.percent >= certainShareOfCall * (finding.percent + found.work);
    finding.evidence = found;
    return finding.percent >= leastShareOfCall * (finding.percent + found.work) ? finding : Finding();
}

} // namespace

Findings NotInlined::findIn(const RuleContext& context)
{
    const CallTree& tree = context.tree();
    std::map<Method, CalledMethod> methods;
    for (const int index : indicesOf(tree.nodes)) {
        if (const CallTree::Node& node = tree.nodes[index]; node.kind == CodeKind::Method && !node.callSites.empty()) {
            methods[node.method].calls.insert(node.callSites.begin(), node.callSites.end());
            methods[node.method].total += tree.isRecursive(index) ? 0 : node.total;
        }
    }
    return mapped(methods, [&context](const auto& each) { return overheadOf(context, each.first, each.second); });
}

} // namespace asmheat
