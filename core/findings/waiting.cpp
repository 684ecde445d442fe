#include "core/findings/rule_context.h"

// The benchmark's thread does not run, which only samples of wall-clock time show:
//     99.7%  Depot.polling (line 105) > Thread.sleep > sleeping

namespace asmheat {

Findings Waiting::findIn(const RuleContext& context)
{
    const Attribution& attribution = context.profile().attribution;
    const auto stateOf = [&attribution](const AttributedSample& sample) {
        return attribution.stacks.innermost(sample.stack).state;
    };
    auto states = attribution.samples | std::views::transform(stateOf) | std::ranges::to<std::set>();
    states.erase(ThreadState::Running);
    Findings findings;
    for (const ThreadState state : states) {
        findings.push_back(context.findingAt(Waiting{state}, {},
                                             [&](const AttributedSample& sample) { return stateOf(sample) == state; }));
        findings.back().isCertain = true;
    }
    return findings;
}

} // namespace asmheat
