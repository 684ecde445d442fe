#include "core/findings/survey.h"
#include "core/support/text.h"

// A branch on loaded data with samples at the start of both its ways, as `Blames` finds it. Only a hardware counter
// could prove that it is mispredicted:
//      1.1%  jl   L2
//      6.4%  cmp  %r10d,%eax
//     10.4%  L2: …

namespace asmheat {

Findings MispredictedBranch::findIn(const Survey& survey)
{
    std::vector<Spot> branches;
    for (const ProfiledCode* profiled : survey.code()) {
        std::set<int> culprits;
        for (const Blame& blame : profiled->blames.all() | std::views::values) {
            if (blame.cause == Blame::Cause::Misprediction && culprits.insert(blame.culprit).second)
                branches.push_back({profiled, blame.culprit});
        }
    }
    if (branches.empty())
        return {};
    Finding finding = survey.findingAt({}, branches);
    const Spot& hottest = finding.sites.front().spot;
    const SiteRecord* site = hottest.in->siteOf(hottest.frames());
    finding.evidence = MispredictedBranch{site ? site->branch : std::nullopt};
    return {finding};
}

} // namespace asmheat
