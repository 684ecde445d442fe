#include "core/findings/survey.h"

#include "core/read/saved/compile_log.h"
#include "core/support/text.h"

namespace asmheat {

Survey::Survey(ForkRef fork)
    : m_fork(std::move(fork))
    , m_tree(callTreeOf(m_fork))
    , m_percentPerUnit(HeatScale(m_fork).percent(1).value_or(0))
{
    for (const ProfiledCode* profiled : m_tree.nodesOfCode | std::views::keys) {
        const Compilation& compilation = profiled->code.compilation;
        if (compilation.hidesHeat || isProfilingCode(compilation.origin))
            continue;
        m_code.push_back(profiled);
        for (auto [work, node] : std::views::zip(m_work[profiled] = workIn(*profiled), m_tree.nodesOfCode.at(profiled)))
            work = m_tree.nodes[node].kind == CallTree::Kind::Harness ? Work::Other : work;
    }
    std::ranges::sort(m_code, {}, [](const ProfiledCode* each) { return each->code.compilation.regions.front(); });
    for (const ProfiledCode* profiled : m_code)
        m_codeOfMethod[canonicalMethod(profiled->code.compilation.origin.method)].push_back(profiled);
    for (const HotLoop& loop : hotLoopsOf(m_fork)) {
        if (m_work.contains(loop.in) && loop.java->role != LoopRole::Measuring)
            m_loops.push_back(&loop);
    }
}

std::vector<Spot> Survey::spotsOf(Work work) const
{
    std::vector<Spot> spots;
    for (const ProfiledCode* profiled : m_code) {
        const std::vector<Work>& all = m_work.at(profiled);
        for (const Block& block : profiled->code.graph.blocks) {
            const auto indices = block.instructions.indices();
            if (std::ranges::none_of(indices, [profiled](int index) { return profiled->blames.heatOn(index) > 0; }))
                continue;
            for (const int index : indices | std::views::filter([&](int each) { return all[each] == work; }))
                spots.push_back({profiled, index});
        }
    }
    return spots;
}

std::vector<Spot> Survey::frameOf(const QString& method) const
{
    std::vector<Spot> spots;
    const auto found = m_codeOfMethod.find(canonicalMethod(method));
    for (const ProfiledCode* profiled :
         found == m_codeOfMethod.end() ? std::span<const ProfiledCode* const>() : found->second) {
        for (const int index : indicesOf(profiled->code.operations)) {
            if (const Spot spot{profiled, index}; workAt(spot) == Work::Frame && spot.heat() > 0)
                spots.push_back(spot);
        }
    }
    return spots;
}

double Survey::percentInJvm(std::span<const QLatin1StringView> parts) const
{
    double heat = 0;
    for (const MethodShare& share : shares())
        heat += share.kind == CodeKind::Jvm && containsOneOf(share.origin.method, parts) ? share.heat : 0;
    return percent(heat);
}

double Survey::percentOn(std::span<const Spot> spots) const
{
    return percent(std::ranges::fold_left(spots | std::views::transform(&Spot::heat), 0.0, std::plus()));
}

Finding Survey::findingAt(Finding::Evidence evidence, std::vector<Spot> spots) const
{
    // Of its own samples: a line with less is no place to send anyone to.
    constexpr double leastShareOfSite = 0.1;
    constexpr int mostSites = 3;
    std::ranges::stable_sort(spots, std::greater(), &Spot::heat);
    Finding finding{.evidence = std::move(evidence), .percent = percentOn(spots), .spots = std::move(spots)};
    std::map<JavaLine, double> percentByLine;
    for (const Spot& spot : finding.spots) {
        const JavaLine line = m_tree.usersLineOf(spot).value_or(JavaLine());
        if (!percentByLine.contains(line))
            finding.sites.push_back({line, spot});
        percentByLine[line] += percent(spot.heat());
    }
    for (Finding::Site& site : finding.sites)
        site.percent = percentByLine[site.java];
    const auto hasLine = [](const Finding::Site& site) { return site.java.line.has_value(); };
    // A slow path lies out of line and has no comment, but the one line that leads to it has.
    const bool knowsLine = std::ranges::count_if(finding.sites, hasLine) == 1 ||
                           std::ranges::any_of(finding.sites, [&](const Finding::Site& site) {
                               return hasLine(site) && site.percent >= leastShareOfSite * finding.percent;
                           });
    std::ranges::stable_sort(finding.sites, std::greater(), [&](const Finding::Site& site) {
        return hasLine(site) || !knowsLine ? site.percent : -1;
    });
    const auto minor = std::ranges::find_if(finding.sites | std::views::drop(1), [&](const Finding::Site& site) {
        return !hasLine(site) || site.percent < leastShareOfSite * finding.percent;
    });
    finding.sites.resize(std::min<std::ptrdiff_t>(minor - finding.sites.begin(), mostSites));
    return finding;
}

Semantics semanticsAt(const Spot& spot)
{
    return spot.in->code.isa->semanticsOf(spot.in->code.operations[spot.instruction]);
}

bool containsOneOf(const QString& text, std::span<const QLatin1StringView> parts)
{
    return std::ranges::any_of(parts, [&text](QLatin1StringView part) { return text.contains(part); });
}

bool isProfilingCode(const Origin& origin)
{
    return origin.source.endsWith("level 2"_L1) || origin.source.endsWith("level 3"_L1);
}

} // namespace asmheat
