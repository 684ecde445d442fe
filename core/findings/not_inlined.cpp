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

std::optional<Finding> overheadOf(const RuleContext& context, const CallTree::Node& callee)
{
    constexpr double leastShareOfCall = 0.25;
    constexpr double certainShareOfCall = 0.5;
    std::vector<InstructionRef> calls = callee.callSites;
    std::erase_if(calls, [&context](const InstructionRef& call) {
        return !context.covers(call) || isCallByJmh(call) || context.tree().calleesOf(call).size() > 1;
    });
    if (calls.empty() || callee.kind != CodeKind::Method ||
        callee.method.name().startsWith("org.openjdk.jmh.infra."_L1))
        return std::nullopt;
    Finding finding = context.findingAt({}, calls);
    const std::vector<InstructionRef> frame = context.frameOf(callee.method);
    const std::vector<const CallDecision*> decisions =
        finding.instructions.front().profiled->decisionsAt(finding.instructions.front().index);
    const NotInlined found{callee.method, decisions.empty() ? nullptr : decisions.front(),
                           std::max(0.0, context.percent(callee.total) - context.percentOn(frame))};
    std::ranges::copy(frame, std::back_inserter(finding.instructions));
    finding.percent = context.percentOn(finding.instructions);
    finding.isCertain = finding.percent >= certainShareOfCall * (finding.percent + found.work);
    finding.evidence = found;
    return finding.percent >= leastShareOfCall * (finding.percent + found.work) ? std::optional(finding) : std::nullopt;
}

} // namespace

Findings NotInlined::findIn(const RuleContext& context)
{
    Findings findings;
    for (const CallTree::Node& node : context.tree().nodes) {
        if (auto finding = overheadOf(context, node))
            findings.push_back(std::move(*finding));
    }
    return findings;
}

} // namespace asmheat
