#include "core/pages/explaining_sections.h"

#include "core/pages/call_tree_table.h"
#include "core/pages/cells.h"
#include "core/profile/heat_scale.h"
#include "core/profile/listing.h"
#include "core/profile/source_places.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/caution_text.h"
#include "core/wording/descriptions.h"
#include "core/wording/finding_text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

FindingCard cardOf(const ForkRef& fork, const Finding& finding)
{
    const FindingText text = describeFinding(fork, finding);
    FindingCard card{finding.percent, text.title, !finding.isCertain, text.evidence, text.advice};
    for (const Finding::Site& site : finding.sites) {
        if (!site.java.line)
            continue;
        Link link = linkToSite(fork, finding, site);
        link.leadsToSource = true;
        card.places.push_back(
            {.text = lineText(*fork.log, site.java), .link = link, .code = sourceTextOf(fork, site.java)});
    }
    if (!finding.sites.empty() && finding.sites.front().instruction)
        card.instructions = linkToSite(fork, finding, finding.sites.front());
    return card;
}

FactTable hotLoopTable(const ForkRef& fork)
{
    constexpr int mostLoops = 8;
    const HeatScale scale(fork);
    FactTable table{{{u"Total"_s, true}, {u"Loop"_s}, {u"Compiled as"_s}, {u"In"_s}}};
    std::set<const ProfiledCode*> compilations;
    for (const HotLoop& loop : profileOf(fork).loops | std::views::take(mostLoops)) {
        const Origin& origin = loop.profiled->code.compilation.origin;
        const QString title = javaLoopTitle(*fork.log, loop.java());
        const QString label = Listing(fork, loop.profiled->code).loopName(loop.loop());
        const QString method =
            origin.method.isGeneratedByJmh() ? shortMethod(origin.method.benchmarkMethod()) : regionTitle(origin);
        compilations.insert(loop.profiled);
        table.rows.push_back(
            {percentCell(scale.percent(loop.heat)),
             {.text = title.isEmpty() ? label : title,
              .link = Link{loop.placeIn(fork)},
              .code = loop.java().line ? excerptOf(fork, *loop.java().line) : QString(),
              .toolTip = dotted({label, origin.method.printed(), loopLayoutText(loop.facts)})},
             {hotLoopText(loop)},
             {.text = dotted({method, origin.compileId ? u"compile id %1"_s.arg(*origin.compileId) : QString()}),
              .isMuted = true}});
    }
    if (compilations.size() == 1) {
        table.columns.pop_back();
        for (auto& row : table.rows)
            row.pop_back();
    }
    return table;
}

} // namespace

std::vector<Section> explainingSections(const ForkRef& fork)
{
    std::vector<Section> sections;
    for (const Caution& caution : cautionsOf(fork)) {
        const CautionText text = describeCaution(fork, caution);
        sections.push_back({.content = Paragraph{text.title + u' ' + text.advice, Paragraph::Tone::Callout}});
    }
    if (callTreeOf(fork).nodes.empty())
        return sections;
    const QString suffix =
        fork.benchmark().forks.size() > 1 ? u", "_s + forkTitle(fork.benchmark(), fork.forkIndex).toLower() : QString();
    QString title = u"Findings"_s + suffix;
    for (const Finding& finding : findingsOf(fork))
        sections.push_back({std::exchange(title, {}), cardOf(fork, finding)});
    if (const auto call = costliestCallIn(profileOf(fork), findingsOf(fork)))
        sections.push_back(
            {std::exchange(title, {}), Paragraph{.text = describeCostlyCall(*fork.log, profileOf(fork), *call),
                                                 .link = linkToNode(fork, callTreeOf(fork), call->node, true)}});
    // Beside a caution, that nothing stands out would read as praise.
    if (sections.empty() && !callTreeOf(fork).nodesOfCode.empty())
        sections.push_back({title, Paragraph{noFindingsText(profileOf(fork))}});
    std::vector<Section> tree = callTreeSections(fork, profileOf(fork));
    tree.front().title += suffix;
    std::ranges::move(tree, std::back_inserter(sections));
    if (FactTable loops = hotLoopTable(fork); !loops.rows.empty())
        sections.push_back({u"Hot loops"_s + suffix, std::move(loops)});
    return sections;
}

} // namespace asmheat
