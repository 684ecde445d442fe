#include "core/findings/finding.h"

#include "core/findings/caution.h"
#include "core/findings/survey.h"

namespace asmheat {

namespace {

template<typename... Kinds>
Findings findEveryKind(const Survey& survey, std::type_identity<std::variant<Kinds...>> /*kinds*/)
{
    Findings findings;
    (std::ranges::move(Kinds::findIn(survey), std::back_inserter(findings)), ...);
    return findings;
}

Findings findHeaviest(const ForkRef& fork)
{
    constexpr double leastPercent = 5;
    constexpr int mostFindings = 5;
    // The 95% interval of this many samples still spans a factor of two and a half.
    constexpr double fewestSamples = 20;
    Findings findings = findingsOfAnySize(fork);
    const auto& events = fork.profile().events;
    const auto samples = events.empty() ? std::nullopt : events.front().samples;
    std::erase_if(findings, [samples](const Finding& finding) {
        return finding.percent < leastPercent ||
               (samples && finding.percent / 100 * static_cast<double>(*samples) < fewestSamples);
    });

    findings.resize(std::min(countOf(findings), mostFindings));
    return findings;
}

} // namespace

const Findings& findingsOf(const ForkRef& fork)
{
    return fork.log->analysis.of(&findingsOfAnySize(fork), [&fork] { return findHeaviest(fork); });
}

const Findings& findingsOfAnySize(const ForkRef& fork)
{
    return fork.log->analysis.of(&fork.profile(), [&fork] {
        const HeatScale scale(fork);
        if (!scale.isOfTime() || !scale.percent(1) || isEmptyBenchmark(fork))
            return Findings();
        Findings findings = findEveryKind(Survey(fork), std::type_identity<Finding::Evidence>());
        std::ranges::stable_sort(findings, std::greater(), &Finding::percent);
        return findings;
    });
}

bool showsEnoughForFindings(const ForkRef& fork)
{
    return HeatScale(fork).isOfTime() && !callTreeOf(fork).nodesOfCode.empty() &&
           std::ranges::none_of(cautionsOf(fork),
                                [](const Caution& caution) { return std::holds_alternative<LittleCode>(caution); });
}

} // namespace asmheat
