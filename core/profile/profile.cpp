#include "core/profile/profile.h"

#include "core/profile/attribution/without_stacks.h"

#include <set>

namespace asmheat {

namespace {

/// That of stubs and of the interpreter too.
std::vector<const ProfiledCode*> sampledCodeOf(const Attribution& attribution)
{
    std::vector<const ProfiledCode*> code;
    std::set<const ProfiledCode*> seen;
    for (const AttributedSample& sample : attribution.samples) {
        if (sample.instruction && seen.insert(sample.instruction->profiled).second)
            code.push_back(sample.instruction->profiled);
    }
    std::ranges::copy_if(attribution.code | std::views::keys, std::back_inserter(code),
                         [&seen](const ProfiledCode* each) { return !seen.contains(each); });
    return code;
}

} // namespace

Profile::Profile(const HeatScale& heatScale, Attribution attributed)
    : scale(heatScale)
    , attribution(std::move(attributed))
    , tree(attribution)
    , loops(hotLoopsIn(sampledCodeOf(attribution), scale))
{
}

double Profile::percentWhere(const std::function<bool(const AttributedSample&)>& matches) const
{
    double weight = 0;
    for (const AttributedSample& sample : attribution.samples)
        weight += matches(sample) ? sample.weight : 0;
    return percent(weight);
}

const Profile& profileOf(const ForkRef& fork)
{
    return fork.memo().of(&fork.fork(), [&fork] {
        const CodeSource source{fork.report(),
                                [&fork](const std::vector<int>& regions) -> const ProfiledCode& {
                                    return profiledCodeOf(fork, *codeOfGroup(fork, regions));
                                },
                                [](const Method& method) { return !method.isOfPlatform(); }};
        const HeatScale scale(fork);
        return Profile(scale, attributeWithoutStacks(source, scale));
    });
}

} // namespace asmheat
