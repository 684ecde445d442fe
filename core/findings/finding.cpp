#include "core/findings/finding.h"

#include "core/findings/caution.h"
#include "core/findings/rule_context.h"

namespace asmheat {
namespace {

/// How the JIT compiled a library's loops and calls is nothing that its user can act on.
bool isOutOfReach(const Finding& finding)
{
    const auto* call = std::get_if<NotInlined>(&finding.evidence);
    return finding.isInLibrary() && (finding.is<Spills>() || finding.is<Checks>() || finding.is<IndirectJump>() ||
                                     (call != nullptr && call->callee != finding.sites.front().within &&
                                      !finding.sites.front().java.method.isEmpty()));
}

template<typename... Mechanisms>
Findings withMechanisms(RuleContext context, Findings findings,
                        std::type_identity<std::variant<CostlyCall, Mechanisms...>> /*kinds*/)
{
    for (const Finding& finding : findings)
        context.take(finding);
    for (const auto rule : {Mechanisms::findIn...}) {
        for (Finding& finding : rule(context)) {
            if (finding.samples.empty() || isOutOfReach(finding))
                continue;
            context.take(finding);
            findings.push_back(std::move(finding));
        }
    }
    return findings;
}

int busyThreadsOf(const ForkRef& program)
{
    constexpr double fewestCores = 0.02;
    const auto& samples = program.report().samples;
    const auto isBusy = [](const Samples::Thread& thread) {
        return thread.role != Samples::Role::Jvm && thread.cores >= fewestCores;
    };
    return samples ? std::max(1, static_cast<int>(std::ranges::count_if(samples->threads, isBusy))) : 1;
}

} // namespace

Workload Workload::of(const ForkRef& fork)
{
    const Benchmark& benchmark = fork.benchmark();
    Benchmark alone{.setup = benchmark.setup, .unit = benchmark.unit};
    alone.setup.isGroup = false;
    return {
        benchmark.program ? busyThreadsOf(fork) : benchmark.setup.threads.value_or(1), benchmark.setup.isGroup,
        fork.fork().score.and_then([&alone](double score) { return asmheat::nanosecondsPerOperation(alone, score); })};
}

Diagnosis::Diagnosis(const Profile& profile, const Workload& workload)
{
    constexpr double leastPercent = 5;
    constexpr int mostFindings = 5;
    // The 95% interval of this many samples still spans a factor of two and a half.
    constexpr double fewestSamples = 20;
    if (!profile.scale.isOfTime() || !profile.scale.percent(1) ||
        (!workload.isGroup && emptyBenchmarkIn(profile, workload)))
        return;
    constexpr std::type_identity<Finding::Evidence> kinds;
    const RuleContext context(profile, workload);
    ofAnySize = withMechanisms(context, {}, kinds);
    // A call that no one mechanism explains is a finding as a whole, so the mechanisms within it go.
    if (Findings calls = CostlyCall::findIn(context, ofAnySize); !calls.empty())
        ofAnySize = withMechanisms(context, std::move(calls), kinds);
    std::ranges::stable_sort(ofAnySize, std::greater(), &Finding::percent);
    const auto samples = profile.scale.report().events.front().samples;
    shown = filtered(ofAnySize | std::views::take(mostFindings), [samples](const Finding& finding) {
        return finding.percent >= leastPercent &&
               (!samples || finding.percent / 100 * static_cast<double>(*samples) >= fewestSamples);
    });
}

SampleFilter samplesWithin(const Profile& profile, const EntryFilter& begins, const EntryFilter& ends)
{
    const StackTable<StackEntry>& stacks = profile.attribution.stacks;
    std::vector<bool> isWithin(stacks.size());
    for (const int stack : indicesOf(isWithin)) {
        const StackEntry& entry = stacks.innermost(stack);
        isWithin[stack] = !(ends && ends(entry)) && (isWithin[stacks.outer(stack).value_or(stack)] || begins(entry));
    }
    return [isWithin](const AttributedSample& sample) { return isWithin[sample.stack]; };
}

double percentInTier(const Profile& profile, Tier tier)
{
    return profile.percentWhere([tier](const AttributedSample& sample) { return sample.tier == tier; });
}

const Diagnosis& diagnosisOf(const ForkRef& fork)
{
    return fork.memo().of(&fork.fork(), [&fork] { return Diagnosis(profileOf(fork), Workload::of(fork)); });
}

} // namespace asmheat
