#include "core/findings/rule_context.h"

// The benchmark's thread does not run, which only samples of wall-clock time show:
//     99.7%  Depot.polling (line 105) > Thread.sleep > sleeping

namespace asmheat {

Findings Waiting::findIn(const RuleContext& context)
{
    const auto stateOf = [&context](const AttributedSample& sample) { return context.innermostOf(sample).state; };
    auto states = context.profile().attribution.samples | std::views::transform(stateOf) | std::ranges::to<std::set>();
    states.erase(ThreadState::Running);
    return mapped(states, [&](ThreadState state) {
        const auto waits = [&](const AttributedSample& sample) { return stateOf(sample) == state; };
        return madeCertain(context.findingAt(Waiting{state}, {}, waits));
    });
}

} // namespace asmheat
