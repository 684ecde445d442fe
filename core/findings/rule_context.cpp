#include "core/findings/rule_context.h"

namespace asmheat {

namespace {

/// Adds up a finding's samples by the user's line that leads to them.
class SiteTally
{
public:
    explicit SiteTally(const Attribution& attribution)
        : m_attribution(attribution)
    {
    }

    /// The hottest first, since a site is known by the first that it gets.
    void add(StackId stack, double percent, std::optional<InstructionRef> instruction)
    {
        const JavaLine line = m_attribution.usersLineIn(stack).value_or(JavaLine());
        if (!instruction && line.method.isEmpty())
            return;
        const auto [known, isNew] = m_numbers.try_emplace(line, countOf(m_sites));
        if (isNew)
            m_sites.push_back({line, m_attribution.libraryCallIn(stack), instruction});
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
        const bool knowsLine = std::ranges::count_if(m_sites, hasLine) == 1 || std::ranges::any_of(m_sites, isMajor);
        std::ranges::stable_sort(m_sites, std::greater(), [&](const Finding::Site& site) {
            return hasLine(site) || !knowsLine ? site.percent : -1;
        });
        const auto minor = std::ranges::find_if_not(m_sites | std::views::drop(1), isMajor);
        m_sites.resize(std::min<std::ptrdiff_t>(minor - m_sites.begin(), mostSites));
        return std::move(m_sites);
    }

private:
    const Attribution& m_attribution;
    std::vector<Finding::Site> m_sites;
    std::map<JavaLine, int> m_numbers;
    double m_percent = 0;
};

} // namespace

RuleContext::RuleContext(const Profile& profile)
    : m_profile(profile)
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
    for (const AttributedSample& sample : profile.attribution.samples) {
        if (sample.instruction && covers(*sample.instruction))
            m_samplesOn[*sample.instruction].push_back(&sample);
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
    const StackTable<StackEntry>& stacks = m_profile.attribution.stacks;
    std::vector<bool> isWithin(stacks.size());
    for (const int stack : indicesOf(isWithin)) {
        const StackEntry& entry = stacks.innermost(stack);
        // Java code that the JVM calls back has findings of its own.
        isWithin[stack] = entry.kind != CodeKind::Method && ((stacks.outer(stack) && isWithin[*stacks.outer(stack)]) ||
                                                             (entry.tier == Tier::Jvm && matches(entry.method.name())));
    }
    return [isWithin](const AttributedSample& sample) { return isWithin[sample.stack]; };
}

double RuleContext::percentOn(std::span<const InstructionRef> instructions) const
{
    return percent(
        std::ranges::fold_left(instructions | std::views::transform(&InstructionRef::heat), 0.0, std::plus()));
}

Finding RuleContext::findingAt(Finding::Evidence evidence, std::vector<InstructionRef> instructions,
                               const SampleFilter& others) const
{
    std::ranges::stable_sort(instructions, std::greater(), &InstructionRef::heat);
    Finding finding{
        .evidence = std::move(evidence), .percent = percentOn(instructions), .instructions = std::move(instructions)};
    SiteTally sites(m_profile.attribution);
    for (const InstructionRef& instruction : finding.instructions) {
        const auto samples = m_samplesOn.find(instruction);
        if (samples == m_samplesOn.end()) {
            sites.add(m_profile.attribution.stackOf(instruction), percent(instruction.heat()), instruction);
            continue;
        }
        for (const AttributedSample* sample : samples->second)
            sites.add(sample->stack, percent(sample->weight), instruction);
    }
    for (const AttributedSample& sample :
         others ? m_profile.attribution.samples : std::span<const AttributedSample>()) {
        if (others(sample)) {
            finding.percent += percent(sample.weight);
            sites.add(sample.stack, percent(sample.weight), std::nullopt);
        }
    }
    finding.sites = std::move(sites).heaviest();
    return finding;
}

} // namespace asmheat
