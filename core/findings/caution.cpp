#include "core/findings/caution.h"

#include "core/compare/shapes.h"
#include "core/profile/profile.h"
#include "core/profile/statistics.h"
#include "core/read/saved/compile_log.h"

#include <numeric>

namespace asmheat {

namespace {

double valueOrZero(const Score& score)
{
    return score.value.value_or(0);
}

std::optional<double> driftOf(const ForkRef& fork)
{
    constexpr int fewestIterations = 4;
    constexpr double leastFactor = 1.25;
    const auto scores = mapped(fork.fork().iterations, valueOrZero);
    if (countOf(scores) < fewestIterations || std::ranges::min(scores) <= 0)
        return std::nullopt;
    const auto earlier = std::span(scores).first(scores.size() / 2);
    const auto later = std::span(scores).last(scores.size() / 2);
    const double ratio = std::reduce(later.begin(), later.end()) / std::reduce(earlier.begin(), earlier.end());
    const auto [lower, higher] =
        isHigherBetter(fork.benchmark()) ? std::pair(earlier, later) : std::pair(later, earlier);
    if (std::ranges::min(higher) <= std::ranges::max(lower) || std::max(ratio, 1 / ratio) < leastFactor)
        return std::nullopt;
    // If the warm-up had already got there, something else disturbed the earlier iterations.
    if (const auto& warmups = fork.fork().warmups; !warmups.empty() && warmups.back().value) {
        const double last = valueOrZero(warmups.back());
        if (isHigherBetter(fork.benchmark()) ? last >= std::ranges::min(later) : last <= std::ranges::max(later))
            return std::nullopt;
    }
    return std::max(ratio, 1 / ratio);
}

/// All of its iterations were too few, so twice as many.
std::optional<int> warmupsToTry(const Fork& fork)
{
    return fork.number && !fork.iterations.empty()
               ? std::optional(2 * (countOf(fork.warmups) + countOf(fork.iterations)))
               : std::nullopt;
}

/// From the last of the warm-up on.
bool hasFlatScores(const Fork& fork)
{
    constexpr int fewestIterations = 3;
    constexpr double mostFactor = 1.15;
    if (fork.warmups.empty())
        return false;
    auto scores = mapped(fork.iterations, valueOrZero);
    scores.push_back(valueOrZero(fork.warmups.back()));
    return countOf(scores) >= fewestIterations && std::ranges::max(scores) <= mostFactor * std::ranges::min(scores);
}

std::optional<Caution> notCompiled(const ForkRef& fork)
{
    constexpr double leastPercent = 25;
    // Methods that only get or set a field are meant to stay with C1.
    const auto isInLargeC1Code = [](const AttributedSample& sample) {
        return sample.tier == Tier::C1 && sample.instruction &&
               (!sample.instruction->code().forest.loops.empty() ||
                std::ranges::any_of(sample.instruction->profiled->inlining.stacks, &PrintedStack::isOfCall));
    };
    const Profile& profile = profileOf(fork);
    NotCompiled found{percentInTier(profile, Tier::Interpreter), profile.percentWhere(isInLargeC1Code)};
    if (found.interpreted + found.inC1 < leastPercent || !hasFlatScores(fork.fork()))
        return std::nullopt;
    const std::map<Method, QString>& refusals = refusalsOf(fork);
    double most = 0;
    for (const CallTree::Node& node : profile.tree.nodes) {
        if (const auto refusal = refusals.find(node.method); refusal != refusals.end() && node.total > most) {
            most = node.total;
            std::tie(found.method, found.reason) = *refusal;
        }
    }
    return found;
}

std::optional<Caution> notWarm(const ForkRef& fork)
{
    constexpr double leastPercent = 10;
    // A program has no warm-up, and one thread or stretch of time does not tell how the benchmark's went.
    if ((fork.report().samples && !fork.report().samples->isOfBenchmark()) ||
        fork.log->slice.value_or(Slice()).limitsSamples())
        return std::nullopt;
    const Profile& profile = profileOf(fork);
    const NotWarm found{percentInTier(profile, Tier::Interpreter), percentInTier(profile, Tier::C1Profiling),
                        percentInTier(profile, Tier::Profiler), driftOf(fork), warmupsToTry(fork.fork())};
    if (found.interpreted + found.profiling >= leastPercent)
        return found;
    // A warm benchmark has up to half of this, from writing the log at the end.
    constexpr double leastInLogging = 20;
    if (found.logging >= leastInLogging && !hasFlatScores(fork.fork()))
        return NotWarm{.logging = found.logging, .warmups = found.warmups};
    return found.drift ? std::optional(NotWarm{.drift = found.drift, .warmups = found.warmups}) : std::nullopt;
}

std::optional<Caution> noisy(const ForkRef& fork)
{
    constexpr double mostPercent = 20;
    const auto estimate = estimateOf(fork.fork());
    const double percent = estimate && estimate->mean > 0 ? 100 * estimate->error.value_or(0) / estimate->mean : 0;
    return percent > mostPercent ? std::optional(Noisy{percent}) : std::nullopt;
}

std::optional<Caution> fewSamples(const ForkRef& fork)
{
    // With this many, a share of 5% is known to within a third of itself.
    constexpr std::int64_t fewest = 750;
    const auto& events = fork.report().events;
    const auto count = events.empty() ? std::nullopt : events.front().samples;
    return count > 0 && count < fewest ? std::optional(FewSamples{*count}) : std::nullopt;
}

std::optional<Caution> forksDiffer(const ForkRef& fork)
{
    const auto spread = spreadOf(fork.benchmark());
    if (!spread || !spread->setsApart())
        return std::nullopt;
    const auto& shapes = shapesOf(fork.log, fork.benchmarkIndex).ofFork;
    const auto best = shapes[spread->best];
    const auto worst = shapes[spread->worst];
    return ForksDiffer{*spread, best && worst ? std::optional(best == worst) : std::nullopt};
}

std::optional<Caution> missingTime(const ForkRef& fork)
{
    const auto& samples = fork.report().samples;
    return samples && !samples->coversTime() ? std::optional(MissingTime{100 * samples->coverage}) : std::nullopt;
}

std::optional<Caution> littleCode(const Profile& profile)
{
    constexpr double leastCompiled = 30;
    LittleCode found{profile.percentWhere([](const AttributedSample& sample) { return isCompiled(sample.tier); })};
    for (const ProfiledCode* profiled : profile.attribution.code | std::views::keys) {
        const Compilation& compilation = profiled->code.compilation;
        found.printed += compilation.hidesHeat ? 0 : profile.percent(compilation.wholeHeat());
    }
    return found.compiled >= leastCompiled && found.printed < found.compiled / 2 ? std::optional(found) : std::nullopt;
}

} // namespace

std::vector<Caution> cautionsOf(const ForkRef& fork)
{
    std::vector<Caution> cautions;
    if (const auto empty = emptyBenchmarkIn(profileOf(fork), Workload::of(fork)))
        cautions.emplace_back(*empty);
    for (const auto& caution :
         {notCompiled(fork).or_else([&fork] { return notWarm(fork); }), noisy(fork), fewSamples(fork),
          forksDiffer(fork),
          fork.report().samples && fork.report().regions.empty() ? std::nullopt : littleCode(profileOf(fork)),
          missingTime(fork)}) {
        if (caution)
            cautions.push_back(*caution);
    }
    return cautions;
}

/// A loop that does nothing but count, and ask whether to go on:
///     L1: movzbl 0x94(%r9),%r10d   ; isDone
///         add    $0x1,%rbp
///         test   %eax,(%r11)       ; {poll}
///         test   %r10d,%r10d
///         je     L1
std::optional<EmptyBenchmark> emptyBenchmarkIn(const Profile& profile, const Workload& workload)
{
    // Each method of a group has at least one thread's samples.
    const double leastPercent = 50.0 / (workload.isGroup ? workload.threads : 1);
    std::map<Method, double> heatByMethod;
    for (const HotLoop& loop : profile.loops) {
        const bool isBare =
            loop.java().role == LoopRole::Measuring && loop.facts.isPrintedWhole && loop.facts.calls == 0 &&
            !loop.profiled->code.forest.hasInnerLoops(loop.loop()) &&
            std::ranges::all_of(loop.ownInstructions(), [](const InstructionRef& instruction) {
                const IdiomLabels& labels = instruction.labels();
                return labels.has(Idiom::JmhLoop) || labels.has(Idiom::SafepointPoll) || labels.has(Idiom::Spill);
            });
        heatByMethod[workload.isGroup ? loop.profiled->code.compilation.origin.method.benchmarkMethod() : Method()] +=
            isBare ? loop.heat : 0;
    }
    std::erase_if(heatByMethod, [&](const auto& each) { return profile.percent(each.second) < leastPercent; });
    if (heatByMethod.empty())
        return std::nullopt;
    return workload.isGroup ? EmptyBenchmark{heatByMethod | std::views::keys | std::ranges::to<std::vector>()}
                            : EmptyBenchmark();
}

bool showsEnoughForFindings(const Profile& profile)
{
    return profile.scale.isOfTime() && !profile.attribution.code.empty() && !littleCode(profile);
}

} // namespace asmheat
