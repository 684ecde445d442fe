#include "core/profile/profile.h"

#include "core/profile/attribution/stages.h"
#include "core/profile/statistics.h"
#include "core/read/jfr/heat.h"
#include "core/read/saved/compile_log.h"
#include "core/support/parallel.h"

#include <QThread>

#include <deque>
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

/// Without instructions, and without anything else that points into the other fork.
void addSamplesOf(Attribution& sum, const Attribution& other)
{
    std::vector<int> stacks;
    for (const int stack : std::views::iota(0, other.stacks.size())) {
        StackEntry entry = other.stacks.innermost(stack);
        entry.decision = nullptr;
        stacks.push_back(sum.stacks.extended(
            other.stacks.outer(stack).transform([&stacks](int outer) { return stacks[outer]; }), entry));
    }
    std::map<std::pair<int, Tier>, double> weights;
    for (const AttributedSample& sample : other.samples)
        weights[{stacks[sample.stack], sample.tier}] += sample.weight;
    for (const auto& [where, weight] : weights)
        sum.samples.push_back({weight, where.first, where.second});
}

/// The little that stays of a fork once it was read, since reading one of a recording again takes long.
struct ForkDigest
{
    /// Without instructions. Empty for a fork without stacks.
    Attribution samples;
    Event event;
    std::optional<Message> damage;
};

const ForkDigest& digestOf(const LogPtr& log, int benchmark, int index)
{
    return log->memo.of(&log->benchmarks[benchmark].forks[index], [&] {
        const ForkRef fork(log, benchmark, index);
        const Report& report = fork.report();
        ForkDigest digest{.damage = report.damage ? std::optional(report.warnings.back()) : std::nullopt};
        if (fork.fork().hasStacks() && report.samples) {
            addSamplesOf(digest.samples, profileOf(fork).attribution);
            digest.event = report.events.front();
        }
        return digest;
    });
}

auto forksInBatches(const Benchmark& benchmark)
{
    constexpr int mostAtOnce = 4;
    return indicesOf(benchmark.forks) | std::views::chunk(std::min(QThread::idealThreadCount(), mostAtOnce));
}

std::vector<const ForkDigest*> digestsOf(const LogPtr& log, int benchmark)
{
    std::vector<const ForkDigest*> digests(log->benchmarks[benchmark].forks.size());
    for (const auto batch : forksInBatches(log->benchmarks[benchmark]))
        inParallel(countOf(batch), [&](int index) { digests[batch[index]] = &digestOf(log, benchmark, batch[index]); });
    return digests;
}

} // namespace

Profile::Profile(const HeatScale& heatScale, Attribution attributed, std::shared_ptr<const void> owned)
    : keptAlive(std::move(owned))
    , scale(heatScale)
    , attribution(std::move(attributed))
    , tree(attribution)
    , loops(hotLoopsIn(sampledCodeOf(attribution), scale))
{
}

double Profile::percentWhere(const std::function<bool(const AttributedSample&)>& matches) const
{
    return percent(sumOf(attribution.samples | std::views::filter(std::cref(matches)), &AttributedSample::weight));
}

const Profile& profileOf(const ForkRef& fork)
{
    return fork.memo().of(&fork.fork(), [&fork] {
        const auto profiledOf = [&fork](const std::vector<int>& regions) -> const ProfiledCode& {
            return profiledCodeOf(fork, *codeOfGroup(fork, regions));
        };
        const CodeSource source{fork, fork.report(), profiledOf};
        const HeatScale scale(fork);
        return Profile(scale, fork.report().samples ? attributeWithStacks(source, isTimed)
                                                    : attributeWithoutStacks(source, scale));
    });
}

Profile profileOf(const ForkRef& fork, const SampleChoice& chosen)
{
    // Blame and loops go by heat, so other samples need code of their own.
    struct OwnCode
    {
        Report report;
        std::deque<MachineCode> machine;
        std::deque<ProfiledCode> profiled;
    };
    const auto own = std::make_shared<OwnCode>(fork.report());
    layHeat(own->report, chosen);
    const auto profiledOf = [&](const std::vector<int>& regions) -> const ProfiledCode& {
        const MachineCode& code = own->machine.emplace_back(mergeRegions(own->report, regions));
        return own->profiled.emplace_back(code, compileRecordOf(fork, code.compilation.origin));
    };
    return {HeatScale(own->report, std::nullopt), attributeWithStacks({fork, own->report, profiledOf}, chosen), own};
}

void visitForks(const LogPtr& log, int benchmark, const std::function<void(const ForkRef&)>& visit)
{
    for (const auto indices : forksInBatches(log->benchmarks[benchmark])) {
        const auto forks = mapped(indices, [&](int index) { return ForkRef(log, benchmark, index); });
        if (forks.front().fork().hasStacks())
            inParallel(countOf(forks), [&](int index) {
                profileOf(forks[index]);
                digestOf(log, benchmark, forks[index].forkIndex);
            });
        std::ranges::for_each(forks, visit);
    }
}

std::vector<Message> damageIn(const LogPtr& log, int benchmark)
{
    std::vector<Message> all;
    for (const ForkDigest* digest : digestsOf(log, benchmark)) {
        if (digest->damage)
            all.push_back(*digest->damage);
    }
    return all;
}

std::optional<Profile> profileOfAllForks(const ForkRef& shown)
{
    const Benchmark& benchmark = shown.benchmark();
    const auto forks = indicesWhere(benchmark.forks, [&](int fork) { return benchmark.forks[fork].hasStacks(); });
    if (forks.size() < 2 || !shown.report().samples || !std::ranges::contains(forks, shown.forkIndex) ||
        spreadOf(benchmark, forks).value_or(Spread()).setsApart())
        return std::nullopt;
    Attribution sum = profileOf(shown).attribution;
    const auto report =
        std::make_shared<Report>(Report{.events = {shown.report().events.front()}, .counts = Counts::Raw});
    Event& event = report->events.front();
    const std::vector<const ForkDigest*> digests = digestsOf(shown.log, shown.benchmarkIndex);
    for (const int fork : forks | std::views::filter([&shown](int each) { return each != shown.forkIndex; })) {
        addSamplesOf(sum, digests[fork]->samples);
        *event.samples += digests[fork]->event.samples.value_or(0);
        *event.weight += digests[fork]->event.weight.value_or(0);
    }
    const auto score = HeatScale(shown).nanosecondsPerOperation() ? estimateOf(benchmark) : std::nullopt;
    return Profile(HeatScale(*report, score.and_then([&](const Estimate& each) {
                       return nanosecondsPerOperation(benchmark, each.mean);
                   })),
                   std::move(sum), report);
}

} // namespace asmheat
