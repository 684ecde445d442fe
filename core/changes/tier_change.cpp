#include "core/changes/reason_context.h"

// Code that the top tier has compiled on one side only:
//     33.8%  c1, level 1  tooManyArgsMethod       |     95.0%  jvmci, level 4  method_args_buster

namespace asmheat {

Reasons TierChange::findIn(const ReasonContext& context)
{
    constexpr double leastPercent = 20;
    Reasons reasons;
    for (const Tier tier : {Tier::Interpreter, Tier::C1Profiling, Tier::C1}) {
        const auto isOfTier = [tier](const AttributedSample& sample) { return sample.tier == tier; };
        const auto [less, more] = std::minmax({context.profile(LeftOrRight::Left).percentWhere(isOfTier),
                                               context.profile(LeftOrRight::Right).percentWhere(isOfTier)});
        if (more >= leastPercent && less < more / 4)
            reasons.push_back({TierChange{tier},
                               {context.samplesWhere(LeftOrRight::Left, isOfTier),
                                context.samplesWhere(LeftOrRight::Right, isOfTier)}});
    }
    return reasons;
}

} // namespace asmheat
