#include "core/pages/cells.h"
#include "core/pages/flames.h"
#include "core/pages/overview_sections.h"
#include "core/profile/heat_scale.h"
#include "core/profile/listing.h"
#include "core/profile/source_places.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/caution_text.h"
#include "core/wording/descriptions.h"
#include "core/wording/explanation.h"
#include "core/wording/finding_text.h"
#include "core/wording/names.h"
#include "core/wording/thread_text.h"

namespace asmheat {

namespace {

FindingCard cardOf(const ForkRef& fork, const Profile& profile, const Finding& finding)
{
    const FindingText text = describeFinding(fork, finding);
    FindingCard card{finding.percent, text.title, !finding.isCertain, text.evidence,
                     text.advice.isEmpty() ? QString() : u"Try: "_s + text.advice};
    for (const Finding::Site& site : finding.sites) {
        if (!site.java.line)
            continue;
        // Where the instruction is in a method that the line calls, the line has others of its own.
        const bool isOfLine =
            site.instruction && std::ranges::contains(site.instruction->frames(), site.java.method, &Frame::method);
        Link link = isOfLine ? linkToSite(fork, finding, site) : linkToLine(fork, profile.attribution, site.java);
        link.source = site.java;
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
             mutedCell(dotted({method, origin.compileId ? u"compile id %1"_s.arg(*origin.compileId) : QString()}))});
    }
    if (compilations.size() == 1) {
        table.columns.pop_back();
        for (auto& row : table.rows)
            row.pop_back();
    }
    return table;
}

std::optional<Cell> actionFor(const ForkRef& fork, const Caution& caution)
{
    if (const auto* differ = std::get_if<ForksDiffer>(&caution))
        return Cell{.text = u"Compare the best fork with the worst"_s,
                    .link = Link{{fork.log, fork.benchmarkIndex, differ->spread.best},
                                 Place{fork.log, fork.benchmarkIndex, differ->spread.worst}}};
    const auto* cold = std::get_if<NotWarm>(&caution);
    if (cold == nullptr || !cold->warmups || !fork.log->recipe)
        return std::nullopt;
    const QString count = QString::number(*cold->warmups);
    return Cell{.text = u"Record again with %1 warm-up iterations"_s.arg(count),
                .link = Link{.place = Place::of(fork), .jmhOption = {u"-wi"_s, count}}};
}

std::vector<Section> findingSections(const ForkRef& fork, const Profile& profile, const Findings& findings)
{
    return mapped(findings, [&](const Finding& finding) { return Section{.content = cardOf(fork, profile, finding)}; });
}

/// The user's code, and then the calls in their three views.
std::vector<Section> stackSections(const ForkRef& fork, const Profile& profile, const QString& suffix)
{
    std::vector<Section> sections = usersCodeSections(fork, profile);
    if (!sections.empty())
        sections.front().title += suffix;
    std::vector<Section> tree = callTreeSections(fork, profile);
    tree.front().title = u"Tree"_s;
    SectionGroup views{.sections = {{u"Flame graph"_s, flamesOf(profile), true}}, .isOpen = true, .isChoice = true};
    appendTo(views.sections, std::move(tree));
    views.sections.push_back({u"Hottest methods"_s, hottestMethodTable(fork, profile)});
    sections.push_back({u"Calls"_s + suffix, std::move(views)});
    return sections;
}

std::vector<Section> threadSections(const Explained& explained)
{
    std::vector<Section> sections;
    for (const auto& [group, profile, diagnosis] : explained.workingThreads) {
        const QString threads = threadsText(group);
        sections.push_back({u"Meanwhile, on "_s + threads,
                            Paragraph{u"%1 used %2. The shares below are of that time."_s.arg(capitalised(threads),
                                                                                              coresText(group.cores)),
                                      Paragraph::Tone::Muted}});
        appendTo(sections, findingSections(explained.fork, profile, diagnosis.shown));
        appendTo(sections, stackSections(explained.fork, profile, u" on "_s + threads));
    }
    addParagraph(sections, outsideScoreText(*explained.outside), Paragraph::Tone::Plain,
                 explained.fork.report().samples->isOfBenchmark() ? u"Not in the score"_s
                                                                  : u"Beside the Java threads"_s);
    return sections;
}

} // namespace

std::vector<Section> explainingSections(const Explained& explained)
{
    const ForkRef& fork = explained.fork;
    const Profile& own = profileOf(fork);
    std::vector<Section> sections;
    for (const Caution& caution : cautionsOf(fork)) {
        const CautionText text = describeCaution(fork, caution);
        sections.push_back({.content = Paragraph{.text = text.title + u' ' + text.advice,
                                                 .tone = Paragraph::Tone::Callout,
                                                 .action = actionFor(fork, caution)}});
    }
    if (own.tree.nodes.empty())
        return sections;

    const QString ofFork =
        fork.benchmark().forks.size() > 1 ? u", "_s + forkTitle(fork.benchmark(), fork.forkIndex).toLower() : QString();
    std::vector<Section> findings = findingSections(fork, own, findingsOf(fork));
    // Beside a caution, that nothing stands out would read as praise.
    if (sections.empty() && findings.empty() && !own.tree.nodesOfCode.empty())
        findings.push_back({.content = Paragraph{noFindingsText(own)}});
    if (const auto missing = explained.outside ? whyNoCode(fork) : std::nullopt)
        findings.push_back({.content = Paragraph{explain(missing).text(), Paragraph::Tone::Muted}});
    if (!findings.empty())
        findings.front().title = u"Findings"_s + ofFork;
    appendTo(sections, std::move(findings));

    if (explained.outside) {
        appendTo(sections, stackSections(fork, explained.profile(), explained.ofAllForks ? u", all forks"_s : ofFork));
        addParagraph(sections, {estimatedCallersText(*fork.report().samples)}, Paragraph::Tone::Muted);
        appendTo(sections, threadSections(explained));
    } else {
        std::vector<Section> tree = callTreeSections(fork, own);
        tree.front().title += ofFork;
        appendTo(sections, std::move(tree));
    }
    FactTable loops = hotLoopTable(fork);
    if (!loops.rows.empty() && explained.outside)
        sections.push_back({u"Hot loops"_s + ofFork, SectionGroup{{{.content = std::move(loops)}}}});
    else if (!loops.rows.empty())
        sections.push_back({u"Hot loops"_s + ofFork, std::move(loops)});
    return sections;
}

} // namespace asmheat
