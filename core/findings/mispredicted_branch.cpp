#include "core/findings/rule_context.h"

// A branch on loaded data with samples at the start of both its ways, as `Blames` finds it. Only a hardware counter
// could prove that it is mispredicted:
//      1.1%  jl   L2
//      6.4%  cmp  %r10d,%eax
//     10.4%  L2: …

namespace asmheat {

Findings MispredictedBranch::findIn(const RuleContext& context)
{
    std::vector<InstructionRef> branches;
    for (const ProfiledCode* profiled : context.code()) {
        std::set<int> culprits;
        for (const Blame& blame : profiled->blames.all() | std::views::values) {
            if (blame.cause == Blame::Cause::Misprediction && culprits.insert(blame.culprit).second)
                branches.push_back({profiled, blame.culprit});
        }
    }
    // A wrong guess costs more than twice this, so a branch that runs once in an operation and takes less has few.
    constexpr double leastNanoseconds = 2.5;
    std::erase_if(branches, [&context](const InstructionRef& branch) {
        return !branch.isInLoop() &&
               context.nanosecondsOf(context.percent(branch.heat())).value_or(0) < leastNanoseconds;
    });
    if (branches.empty())
        return {};
    Finding finding = context.findingAt({}, branches);
    const InstructionRef& hottest = finding.placed();
    const SiteRecord* site = hottest.profiled->siteAt(pathOf(hottest.frames()));
    finding.evidence = MispredictedBranch{site ? site->branch : std::nullopt};
    return {finding};
}

} // namespace asmheat
