#include "core/findings/survey.h"
#include "core/support/text.h"

// A hot call that costs much beside what the callee does:
//            call classify                   9.4%  mov  %eax,-0x14000(%rsp)
//     16.0%  mov  0xc(%rsp),%r8d                   lea  0x1(%rdx),%eax
//                                                  pop  %rbp
//                                            9.8%  cmp  0x450(%r15),%rsp

namespace asmheat {

namespace {

bool isCallByJmh(const Spot& call)
{
    const auto frames = call.frames();
    return frames.empty() || isGeneratedByJmh(unescaped(frames.front().method));
}

std::optional<Finding> overheadOf(const Survey& survey, const CallTree::Node& callee)
{
    constexpr double leastShareOfCall = 0.25;
    constexpr double certainShareOfCall = 0.5;
    std::vector<Spot> calls = callee.callSites;
    std::erase_if(calls, [&survey](const Spot& call) {
        return !survey.covers(call) || isCallByJmh(call) || survey.tree().calleesOf(call).size() > 1;
    });
    if (calls.empty() || callee.kind != CallTree::Kind::Method || callee.name.startsWith("org.openjdk.jmh.infra."_L1))
        return std::nullopt;
    Finding finding = survey.findingAt({}, calls);
    const std::vector<Spot> frame = survey.frameOf(callee.name);
    const std::vector<const CallDecision*> decisions =
        finding.spots.front().in->decisionsAt(finding.spots.front().instruction);
    const NotInlined found{callee.name, decisions.empty() ? nullptr : decisions.front(),
                           std::max(0.0, survey.percent(callee.total) - survey.percentOn(frame))};
    std::ranges::copy(frame, std::back_inserter(finding.spots));
    finding.percent = survey.percentOn(finding.spots);
    finding.isCertain = finding.percent >= certainShareOfCall * (finding.percent + found.work);
    finding.evidence = found;
    return finding.percent >= leastShareOfCall * (finding.percent + found.work) ? std::optional(finding) : std::nullopt;
}

} // namespace

Findings NotInlined::findIn(const Survey& survey)
{
    Findings findings;
    for (const CallTree::Node& node : survey.tree().nodes) {
        if (auto finding = overheadOf(survey, node))
            findings.push_back(std::move(*finding));
    }
    return findings;
}

} // namespace asmheat
