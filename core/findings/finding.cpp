#include "core/findings/finding.h"

#include "core/findings/caution.h"
#include "core/findings/rule_context.h"

namespace asmheat {

namespace {

template<typename... Kinds>
Findings findEveryKind(const RuleContext& context, std::type_identity<std::variant<Kinds...>> /*kinds*/)
{
    Findings findings;
    (std::ranges::move(Kinds::findIn(context), std::back_inserter(findings)), ...);
    return findings;
}

} // namespace

Diagnosis::Diagnosis(const Profile& profile)
{
    constexpr double leastPercent = 5;
    constexpr int mostFindings = 5;
    // The 95% interval of this many samples still spans a factor of two and a half.
    constexpr double fewestSamples = 20;
    if (!profile.scale.isOfTime() || !profile.scale.percent(1) || isEmptyBenchmark(profile))
        return;
    ofAnySize = findEveryKind(RuleContext(profile), std::type_identity<Finding::Evidence>());
    std::ranges::stable_sort(ofAnySize, std::greater(), &Finding::percent);
    const auto samples = profile.scale.report().events.front().samples;
    std::ranges::copy_if(
        ofAnySize | std::views::take(mostFindings), std::back_inserter(shown), [samples](const Finding& finding) {
            return finding.percent >= leastPercent &&
                   (!samples || finding.percent / 100 * static_cast<double>(*samples) >= fewestSamples);
        });
}

const Diagnosis& diagnosisOf(const ForkRef& fork)
{
    return fork.memo().of(&fork.fork(), [&fork] { return Diagnosis(profileOf(fork)); });
}

} // namespace asmheat
