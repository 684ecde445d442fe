#include "core/pages/inspection.h"

#include "core/code/flow/value_flow.h"
#include "core/notes/anchoring.h"
#include "core/pages/cells.h"
#include "core/pages/idiom_tables.h"
#include "core/profile/statistics.h"
#include "core/rows/instruction_spans.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/decision_text.h"
#include "core/wording/descriptions.h"
#include "core/wording/finding_text.h"
#include "core/wording/idiom_words.h"
#include "core/wording/instruction_glossary.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

using Tone = Paragraph::Tone;

QString samplesLine(const HeatScale& scale, double printed, int event)
{
    const QString name = eventName(scale.report(), event);
    const auto percent = scale.percent(printed, event);
    const auto all = scale.report().events[event].samples;
    if (!percent || !all)
        return u"%1: %2"_s.arg(name, percent ? fixed(*percent, 2) + u'%' : QString::number(printed));
    const double hits = printed > 0 ? scale.samples(printed, event).value_or(0) : 0;
    const bool isEstimate = hits > 0 && scale.report().counts != Counts::Raw;
    const auto [low, high] = intervalOfShare(hits, scale.report().events[event].weight.value_or(*all));
    return u"%1: %2% (%3 to %4), %5 of %6"_s.arg(name, fixed(*percent, 2), fixed(low, 2), fixed(high, 2),
                                                 (isEstimate ? u"≈"_s : QString()) + grouped(std::llround(hits)),
                                                 counted(*all, u"sample"));
}

/// Whether it earned far more samples than fell on it.
bool hasSkiddedSamples(const Listing& listing, int instruction)
{
    const double earned = listing.profiled().blames.heatOn(instruction);
    return earned > 2 * listing.code().heatAt(instruction) && HeatScale(listing.fork()).percent(earned) >= 1;
}

void addSamples(FactPage& page, const Listing& listing, IndexRange instructions)
{
    const HeatFormat format(listing.fork(), Unit::Time);
    const HeatScale& scale = format.scale();
    const Heat heat = listing.compilation().heat.sum(instructions);
    QStringList lines;
    for (const int event : indicesOf(heat))
        lines << samplesLine(scale, valueOf(heat, event), event);
    if (const auto time = scale.nanoseconds(valueOf(heat)); time > 0) {
        const TimeUnit unit(scale);
        lines << u"about %1 of %2 %3"_s.arg(unit.number(*time),
                                            unit.number(scale.nanosecondsPerOperation().value_or(0)), unit.name);
    }
    if (listing.compilation().hidesHeat)
        lines << u"Most samples are not in the log."_s;
    else if (instructions.size() == 1 && hasSkiddedSamples(listing, instructions.begin))
        lines << u"It is blamed for %1, most of which landed just after it."_s.arg(
            HeatFormat(listing.fork(), Unit::Percent).amount(listing.profiled().blames.heatOn(instructions.begin)));
    else if (valueOf(heat) > 0 && format.isTooSmallToTrust(valueOf(heat)))
        lines << u"Too few to trust."_s;
    QString title = instructions.size() > 1 ? u"Samples of "_s + counted(instructions.size(), u"row") : u"Samples"_s;
    if (!heat.empty() && scale.report().events.front().samples)
        title += u", with 95% interval"_s;
    addParagraph(page.sections, lines, Tone::Plain, title);
}

void addBlame(FactPage& page, const Listing& listing, int current)
{
    const MachineCode& code = listing.code();
    const Blame blame = valueAt(listing.profiled().blames.all(), current).value_or(Blame{.culprit = current});
    if (blame.culprit == current)
        return;
    const QString culprit = u"%1 at %2"_s.arg(toText(code.operations[blame.culprit].mnemonic).simplified(),
                                              listing.shortAddress(code.addressOf(blame.culprit)));
    // In the order of `Blame::Cause`.
    static constexpr std::array<QStringView, 8> causes{
        u"These are most likely of %1, which repeats.",
        u"These are most likely of %1, which waits for earlier stores.",
        u"These are most likely of %1, which takes ten cycles or more.",
        u"These may be of the return from %1.",
        u"Samples gather on both ways out of %1, which may be mispredicted.",
        u"These may be of %1, which loads. That does not prove a cache miss.",
        u"Before this one ran %1, which need not be slow itself.",
        u""};
    page.sections.push_back({u"Skid"_s, Paragraph{u"A sample often lands after the instruction that was waiting. "_s +
                                                  causes.at(std::to_underlying(blame.cause)).toString().arg(culprit)}});
    page.sections.push_back(
        {.content = Paragraph{.text = u"Go to "_s + culprit, .link = Link{listing.placeOf(blame.culprit)}}});
}

void addFindings(FactPage& page, const ForkRef& fork, const InstructionRef& instruction)
{
    for (const Finding& finding : findingsOf(fork)) {
        if (std::ranges::contains(finding.instructions, instruction))
            page.sections.push_back({finding.isCertain ? u"Finding"_s : u"Likely finding"_s,
                                     Paragraph{describeFinding(fork, finding).title + u'.'}});
    }
}

void addCall(FactPage& page, const ForkRef& fork, const InstructionRef& instruction)
{
    const CallTree& tree = callTreeOf(fork);
    const HeatFormat format(fork, Unit::Percent);
    QString title = u"Calls"_s;
    for (const int callee : tree.calleesOf(instruction)) {
        const CallTree::Node& node = tree.nodes[callee];
        page.sections.push_back(
            {std::exchange(title, {}),
             Paragraph{.text = dotted({nodeTitle(node), tree.whole > 0 ? format.amount(node.total) : QString()}),
                       .link = node.hottest.transform(
                           [&fork](const InstructionRef& at) { return Link{at.placeIn(fork)}; })}});
    }
    addParagraph(page.sections, decisionsText(fork, instruction), Tone::Plain, u"The JIT's decisions"_s);
}

void addFlow(FactPage& page, const Listing& listing, int current)
{
    constexpr int mostListed = 4;
    const ValueFlow flow = ValueTracer(listing.code()).flowAt(current);
    for (const auto& [title, instructions] :
         {std::pair(u"Its inputs come from"_s, flow.sources), std::pair(u"Its result is used by"_s, flow.uses)}) {
        FactTable table{{{title}}};
        for (const int index : instructions | std::views::take(mostListed))
            table.rows.push_back({{.text = listing.shortAddress(listing.code().addressOf(index)),
                                   .link = Link{listing.placeOf(index)},
                                   .code = textOf(codeSpans(listing, index)).simplified()}});
        if (countOf(instructions) > mostListed)
            table.rows.push_back({mutedCell(u"%1 more"_s.arg(countOf(instructions) - mostListed))});
        if (!instructions.empty())
            page.sections.push_back({.content = std::move(table)});
    }
}

void addIdioms(FactPage& page, const Listing& listing, int current)
{
    const IdiomLabels& labels = listing.idioms().of(current);
    const auto fence = fenceKindOf(listing.code().semanticsAt(current));
    for (const Idiom idiom : labels.all()) {
        QString text = (idiom == Idiom::Fence && fence ? explanationOf(*fence) : wordsOf(idiom).explanation).toString();
        if (const QString why =
                nameOfReason(listing.idioms().trapReasonAt(current), listing.fork().benchmark().setup.vmVersion);
            idiom == Idiom::UncommonTrap && !why.isEmpty())
            text += u" Its reason: %1."_s.arg(why);
        page.sections.push_back(
            {u"Idiom: %1%2"_s.arg(wordsOf(idiom).title, labels.isGuess(idiom) ? u", by its shape alone"_s : QString()),
             Paragraph{text}});
    }
}

void addStack(FactPage& page, const Listing& listing, int current)
{
    const auto frames = listing.inlining().framesOf(current);
    const Comments comments = parseComments(listing.compilation().instructions[current]);
    const auto stack = listing.inlining().stackOf[current];
    QString basis = unescaped(comments.bytecode).replace("synchronization entry"_L1, "method entry"_L1);
    if (stack && listing.inlining().stacks[*stack].isFalse)
        basis = u"inferred from the code around it"_s;
    else if (comments.frames.empty())
        basis = u"by a comment nearby"_s;
    if (!frames.empty())
        page.sections.push_back({dotted({u"Inline stack"_s, basis}), Paragraph{inlineStackOf(frames).join(u'\n')}});
}

} // namespace

FactPage inspect(const Listing& listing, IndexRange instructions, int current, const Notes& notes)
{
    const MachineCode& code = listing.code();
    FactPage page{textOf(codeSpans(listing, current)).simplified(),
                  dotted({hexText(code.addressOf(current)), describeOperation(*code.isa, code.operations[current])})};
    page.sections = {{.content = Paragraph{page.title, Tone::Code}},
                     {.content = Paragraph{page.subtitle, Tone::Muted}}};
    addSamples(page, listing, instructions);
    addFindings(page, listing.fork(), {&listing.profiled(), current});
    addCall(page, listing.fork(), {&listing.profiled(), current});
    addIdioms(page, listing, current);
    addBlame(page, listing, current);
    addStack(page, listing, current);
    addFlow(page, listing, current);
    QStringList texts;
    for (const Note& note : notes) {
        if (rangeOf(note.anchor, listing.fork(), code).value_or(IndexRange()).contains(current))
            texts << wrapped(note.text, longestNote);
    }
    page.sections.push_back(
        {u"Note"_s, texts.isEmpty() ? Paragraph{u"Press N to add one."_s, Tone::Muted} : Paragraph{texts.join(u'\n')}});
    if (const CompileRecord* record = listing.profiled().record; record && !record->eliminations.empty())
        page.sections.push_back({u"In this compilation"_s, Paragraph{eliminationsText(*record)}});
    if (FactTable table = idiomTable(listing); table.rows.size() > 1)
        page.sections.push_back({u"Heat by idiom in this code"_s, std::move(table)});
    return page;
}

} // namespace asmheat
