#include "core/findings/rule_context.h"

namespace asmheat {

namespace {

/// Adds up a finding's samples by the user's line that leads to them.
class SiteTally
{
public:
    /// The hottest first, since a site is known by the first that it gets.
    void add(const UsersCall& call, double percent, std::optional<InstructionRef> instruction)
    {
        const JavaLine& line = call.line;
        if (!instruction && line.method.isEmpty() && call.callee.isEmpty())
            return;
        const auto [known, isNew] = m_numbers.try_emplace(line, countOf(m_sites));
        if (isNew)
            m_sites.push_back({line, call.callee, instruction});
        m_sites[known->second].percent += percent;
        m_percent += percent;
    }

    std::vector<Finding::Site> heaviest() &&
    {
        // A line with less is no place to send anyone to.
        const double least = 0.1 * m_percent;
        constexpr int mostSites = 3;
        const auto hasLine = [](const Finding::Site& site) { return site.java.line.has_value(); };
        const auto isMajor = [&](const Finding::Site& site) { return hasLine(site) && site.percent >= least; };
        // A slow path lies out of line and has no comment, but the one line that leads to it has.
        const auto lined = std::ranges::find_if(m_sites, hasLine);
        const auto isElsewhere = [&](const Finding::Site& site) {
            return site.percent > lined->percent && site.java.method != lined->java.method && site.instruction &&
                   !site.instruction->frames().empty();
        };
        const bool knowsLine = std::ranges::any_of(m_sites, isMajor) || (std::ranges::count_if(m_sites, hasLine) == 1 &&
                                                                         std::ranges::none_of(m_sites, isElsewhere));
        std::ranges::stable_sort(m_sites, std::greater(), [&](const Finding::Site& site) {
            return hasLine(site) || !knowsLine ? site.percent : -1;
        });
        const auto minor = std::ranges::find_if_not(m_sites | std::views::drop(1), isMajor);
        m_sites.resize(std::min<std::ptrdiff_t>(minor - m_sites.begin(), mostSites));
        return std::move(m_sites);
    }

private:
    std::vector<Finding::Site> m_sites;
    std::map<JavaLine, int> m_numbers;
    double m_percent = 0;
};

} // namespace

RuleContext::RuleContext(const Profile& profile, const Workload& workload)
    : m_profile(profile)
    , m_workload(workload)
    , m_usersCalls(usersCallsIn(profile.attribution))
    , m_isTaken(profile.attribution.samples.size())
{
    for (const auto& [profiled, stacks] : profile.attribution.code) {
        const Compilation& compilation = profiled->code.compilation;
        if (compilation.hidesHeat || compilation.origin.tier == Tier::C1Profiling)
            continue;
        m_code.push_back(profiled);
        for (auto [purpose, stack] : std::views::zip(m_purposes[profiled] = purposesIn(*profiled), stacks))
            purpose = profile.attribution.stacks.innermost(stack).kind == CodeKind::Harness ? Purpose::Other : purpose;
    }
    std::ranges::sort(m_code, {}, [](const ProfiledCode* each) { return each->code.compilation.regions.front(); });
    for (const ProfiledCode* profiled : m_code)
        m_codeOfMethod[profiled->code.compilation.origin.method].push_back(profiled);
    for (const HotLoop& loop : profile.loops) {
        if (m_purposes.contains(loop.profiled) && loop.java().role != LoopRole::Measuring)
            m_loops.push_back(&loop);
    }
    for (const int index : indicesOf(m_isTaken)) {
        if (const auto& instruction = profile.attribution.samples[index].instruction;
            instruction && covers(*instruction))
            m_samplesOn[*instruction].push_back(index);
    }
}

Purpose RuleContext::purposeOf(const InstructionRef& instruction) const
{
    return covers(instruction) ? m_purposes.at(instruction.profiled)[instruction.index] : Purpose::Other;
}

std::vector<InstructionRef> RuleContext::instructionsFor(Purpose purpose) const
{
    std::vector<InstructionRef> instructions;
    for (const ProfiledCode* profiled : m_code) {
        const std::vector<Purpose>& all = m_purposes.at(profiled);
        for (const Block& block : profiled->code.graph.blocks) {
            const auto indices = block.instructions.indices();
            if (std::ranges::none_of(indices, [profiled](int index) { return profiled->blames.heatOn(index) > 0; }))
                continue;
            for (const int index : indices | std::views::filter([&](int each) { return all[each] == purpose; }))
                instructions.push_back({profiled, index});
        }
    }
    return instructions;
}

std::vector<InstructionRef> RuleContext::frameOf(const Method& method) const
{
    std::vector<InstructionRef> instructions;
    for (const ProfiledCode* profiled : m_codeOfMethod.value(method)) {
        for (const int index : indicesOf(profiled->code.operations)) {
            if (const InstructionRef each{profiled, index}; purposeOf(each) == Purpose::Frame && each.heat() > 0)
                instructions.push_back(each);
        }
    }
    return instructions;
}

SampleFilter RuleContext::inJvm(bool (*matches)(const QString& function)) const
{
    // Java code that the JVM calls back has findings of its own.
    return samplesWithin(
        m_profile,
        [matches](const StackEntry& entry) { return entry.tier == Tier::Jvm && matches(entry.method.name()); },
        [](const StackEntry& entry) { return entry.kind == CodeKind::Method; });
}

double RuleContext::percentOn(std::span<const InstructionRef> instructions) const
{
    double weight = 0;
    for (const InstructionRef& instruction : instructions) {
        const auto found = m_samplesOn.find(instruction);
        for (const int index : found == m_samplesOn.end() ? std::span<const int>() : found->second)
            weight += m_isTaken[index] ? 0 : m_profile.attribution.samples[index].weight;
    }
    return percent(weight);
}

double RuleContext::percentWhere(const SampleFilter& matches) const
{
    double weight = 0;
    for (const auto [sample, isTaken] : std::views::zip(m_profile.attribution.samples, m_isTaken))
        weight += !isTaken && matches(sample) ? sample.weight : 0;
    return percent(weight);
}

std::optional<double> RuleContext::nanosecondsOf(double percent) const
{
    return m_workload.nanosecondsPerOperation.transform([percent](double whole) { return whole * percent / 100; });
}

Finding RuleContext::findingAt(Finding::Evidence evidence, std::vector<InstructionRef> instructions,
                               const SampleFilter& others) const
{
    std::ranges::stable_sort(instructions, std::greater(), &InstructionRef::heat);
    const std::vector<AttributedSample>& samples = m_profile.attribution.samples;
    Finding finding{.evidence = std::move(evidence), .instructions = std::move(instructions)};
    SiteTally sites;
    std::vector<bool> isTaken = m_isTaken;
    const auto add = [&](int index, std::optional<InstructionRef> instruction) {
        if (isTaken[index] || samples[index].weight <= 0)
            return;
        isTaken[index] = true;
        finding.samples.push_back(index);
        finding.percent += percent(samples[index].weight);
        sites.add(m_usersCalls[samples[index].stack], percent(samples[index].weight), instruction);
    };
    for (const InstructionRef& instruction : finding.instructions) {
        if (const auto own = m_samplesOn.find(instruction); own != m_samplesOn.end()) {
            for (const int index : own->second)
                add(index, instruction);
        } else if (const StackId stack = m_profile.attribution.stackOf(instruction)) {
            sites.add(m_usersCalls[*stack], 0, instruction);
        }
    }
    auto further =
        others ? indicesWhere(samples, [&](int index) { return others(samples[index]); }) : std::vector<int>();
    std::ranges::stable_sort(further, std::greater(), [&samples](int index) { return samples[index].weight; });
    for (const int index : further)
        add(index, samples[index].instruction);
    finding.sites = std::move(sites).heaviest();
    return finding;
}

Finding RuleContext::findingInLoop(Finding::Evidence evidence, std::vector<InstructionRef> instructions,
                                   const HotLoop& hottest) const
{
    Finding finding = findingAt(std::move(evidence), std::move(instructions));
    for (Finding::Site& site : finding.sites) {
        if (hottest.java().line && hottest.java().line->method == site.java.method)
            site.within = {};
    }
    return finding;
}

Finding RuleContext::findingInLoops(const std::function<std::optional<Finding>(const HotLoop&)>& rule) const
{
    const HotLoop* hottest = nullptr;
    Finding all;
    for (const HotLoop* loop : m_loops) {
        if (auto found = rule(*loop); found && hottest) {
            appendTo(all.instructions, found->instructions);
        } else if (found) {
            hottest = loop;
            all = std::move(*found);
        }
    }
    Finding finding = hottest ? findingInLoop(all.evidence, all.instructions, *hottest) : Finding();
    finding.isCertain = all.isCertain;
    return finding;
}

void RuleContext::take(const Finding& finding)
{
    for (const int index : finding.samples)
        m_isTaken[index] = true;
}

Finding madeCertain(Finding finding, double leastPercent)
{
    finding.isCertain = finding.percent >= leastPercent;
    return finding;
}

} // namespace asmheat
