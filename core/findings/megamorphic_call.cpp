#include "core/findings/rule_context.h"
#include "core/support/text.h"

// A call whose receiver has more types than the JIT can bet on, so that a stub looks the method up each time:
//     14.2%  call   ;*invokeinterface area {virtual_call}
//     27.1%  itable stub
//     37.0%  Square::area, Rect::area, Tri::area, Dot::area

namespace asmheat {

namespace {

/// The virtual calls that may have many receivers, each with those that samples fell in.
std::map<InstructionRef, std::vector<Method>> callsWithManyReceivers(const RuleContext& context)
{
    constexpr double leastOfTarget = 0.5;
    constexpr double leastWithoutTarget = 10;
    const CallTree& tree = context.tree();
    const auto isStub = [&tree](int node) { return tree.nodes[node].method.isDispatchStub(); };
    std::map<InstructionRef, std::vector<Method>> calls;
    for (const auto& [call, callees] : tree.callees) {
        if (!context.covers(call) || !isVirtualCall(call))
            continue;
        std::vector<Method> targets;
        for (const int callee : callees) {
            if (!isStub(callee) && context.percent(tree.nodes[callee].total) >= leastOfTarget &&
                !std::ranges::contains(targets, tree.nodes[callee].method))
                targets.push_back(tree.nodes[callee].method);
        }
        // With one receiver, the call goes through its inline cache and is merely not inlined.
        if (targets.size() > 1 || (targets.empty() && std::ranges::any_of(callees, isStub)))
            calls[call] = targets;
    }
    // An excerpt may show the call alone.
    for (const AttributedSample& sample : context.profile().attribution.samples) {
        if (sample.instruction && context.percent(sample.weight) >= leastWithoutTarget &&
            context.covers(*sample.instruction) && isVirtualCall(*sample.instruction) &&
            tree.calleesOf(*sample.instruction).empty())
            calls.try_emplace(*sample.instruction);
    }
    return calls;
}

/// With the instructions that look its target up, where the JIT has put those in line.
void addCall(std::vector<InstructionRef>& instructions, const InstructionRef& call)
{
    const IndexRange block = call.code().graph.blockAt(call.index).instructions;
    const bool looksUp = !call.code().operations[call.index].target;
    for (const int index : IndexRange{looksUp ? block.begin : call.index, call.index + 1}.indices()) {
        if (const InstructionRef each{call.profiled, index}; std::ranges::equal(each.frames(), call.frames()))
            instructions.push_back(each);
    }
}

} // namespace

Findings MegamorphicCall::findIn(const RuleContext& context)
{
    constexpr double leastInStubs = 2;
    constexpr std::size_t fewestSureTargets = 3;
    const SampleFilter isInStub = [&context](const AttributedSample& sample) {
        return context.innermostOf(sample).method.isDispatchStub();
    };
    MegamorphicCall found{.inStubs = context.percentWhere(isInStub)};
    auto calls = callsWithManyReceivers(context);
    if (calls.empty() && found.inStubs < leastInStubs)
        return {};

    std::vector<InstructionRef> instructions;
    std::set<Method> targets;
    for (const auto& [call, own] : calls) {
        addCall(instructions, call);
        targets.insert(own.begin(), own.end());
    }
    // The place is that of the calls, and not of what they lead to.
    const Finding atCalls = context.findingAt({}, calls | std::views::keys | std::ranges::to<std::vector>());
    if (!calls.empty()) {
        found.callee = javaCalleeOf(atCalls.placed());
        found.targets = calls[atCalls.placed()];
    }
    for (const Method& target : targets)
        appendTo(instructions, context.frameOf(target));
    // A lambda is entered through a method of its hidden class, which the tree leaves out.
    for (const InstructionRef& each : context.instructionsFor(Purpose::Frame)) {
        const Method& entered = each.code().compilation.origin.method;
        if (found.inStubs >= leastInStubs && entered.isHidden() && entered.simpleName() == found.callee)
            instructions.push_back(each);
    }
    // Some versions of JMH have no name for the stubs.
    const bool lacksStubs = found.inStubs == 0 && found.targets.size() >= fewestSureTargets &&
                            !context.tree().isMeasured &&
                            atCalls.placed().code().operations[atCalls.placed().index].target &&
                            !context.profile().scale.report().hottestMethods.labels.empty();
    const SampleFilter isUnnamed = [&context](const AttributedSample& sample) {
        return context.innermostOf(sample).kind == CodeKind::Unlisted;
    };
    found.unnamed = lacksStubs ? context.percentWhere(isUnnamed) : 0;

    Finding finding = context.findingAt(found, instructions, lacksStubs ? isUnnamed : isInStub);
    if (!calls.empty())
        finding.sites = atCalls.sites;
    finding.isCertain = found.inStubs >= leastInStubs || found.targets.size() >= fewestSureTargets;
    return {finding};
}

} // namespace asmheat
