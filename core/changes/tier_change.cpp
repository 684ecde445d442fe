#include "core/changes/reason_context.h"

// Code that the top tier has compiled on one side only:
//     33.8%  c1, level 1  tooManyArgsMethod       |     95.0%  jvmci, level 4  method_args_buster

namespace asmheat {

Reasons TierChange::findIn(const ReasonContext& context)
{
    constexpr double leastPercent = 20;
    Reasons reasons;
    for (const Tier tier : {Tier::Interpreter, Tier::C1Profiling, Tier::C1}) {
        const auto percent = onEachSide([&](LeftOrRight which) { return percentInTier(context.profile(which), tier); });
        if (percent.larger() < leastPercent || percent.smaller() >= std::min(leastPercent, percent.larger() / 4))
            continue;
        Reason& reason = reasons.emplace_back(TierChange{tier});
        for (const LeftOrRight which : leftAndRight) {
            // What an edit asks of a library is the edit's cost, however that is compiled.
            const StackTable<StackEntry>& stacks = context.profile(which).attribution.stacks;
            reason.samples[which] = context.samplesWhere(which, [&](const AttributedSample& sample) {
                return sample.tier == tier &&
                       (stacks.innermost(sample.stack).isUsers || !context.changes().editOfStack[which][sample.stack]);
            });
        }
        // A far slower side can spend longer in a tier of which it has the smaller share.
        if (context.amountsOf(reason.samples).change() * percent.change() <= 0)
            reasons.pop_back();
    }
    return reasons;
}

} // namespace asmheat
