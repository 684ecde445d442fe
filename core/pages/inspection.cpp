#include "core/pages/inspection.h"

#include "core/notes/anchoring.h"
#include "core/pages/idiom_tables.h"
#include "core/profile/skid.h"
#include "core/profile/statistics.h"
#include "core/rows/instruction_spans.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "core/wording/idiom_words.h"
#include "core/wording/instruction_glossary.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

using Tone = Paragraph::Tone;

QString samplesLine(const HeatScale& scale, double printed, int event)
{
    const QString name = eventName(scale.profile(), event);
    const auto percent = scale.percent(printed, event);
    const auto all = scale.profile().events[event].samples;
    if (!percent || !all)
        return u"%1: %2"_s.arg(name, percent ? fixed(*percent, 2) + u'%' : QString::number(printed));
    const double hits = printed > 0 ? scale.samples(printed, event).value_or(0) : 0;
    const bool isEstimate = hits > 0 && scale.profile().counts != Counts::Raw;
    const auto [low, high] = intervalOfShare(hits, static_cast<double>(*all));
    return u"%1: %2% (%3 to %4), %5 of %6"_s.arg(name, fixed(*percent, 2), fixed(low, 2), fixed(high, 2),
                                                 (isEstimate ? u"≈"_s : QString()) + grouped(std::llround(hits)),
                                                 counted(*all, u"sample"));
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
        const TimeUnit unit(scale.nanosecondsPerOperation().value_or(0));
        lines << u"about %1 of %2 %3"_s.arg(unit.number(*time),
                                            unit.number(scale.nanosecondsPerOperation().value_or(0)), unit.name);
    }
    if (listing.compilation().hidesHeat)
        lines << u"Most samples are not in the log."_s;
    else if (valueOf(heat) > 0 && format.isTooSmallToTrust(valueOf(heat)))
        lines << u"Too few to trust."_s;
    QString title = instructions.size() > 1 ? u"Samples of "_s + counted(instructions.size(), u"row") : u"Samples"_s;
    if (!heat.empty() && scale.profile().events.front().samples)
        title += u", with 95% interval"_s;
    if (!lines.isEmpty())
        page.sections.push_back({title, Paragraph{lines.join(u'\n')}});
}

void addSkid(FactPage& page, const Listing& listing, int current)
{
    const MachineCode& code = listing.code();
    const auto skid = code.compilation.heat.at(current, 0) ? skidAt(code, current) : std::nullopt;
    if (!skid)
        return;
    const auto named = [&](int index) {
        return u"%1 at %2"_s.arg(toText(code.operations[index].mnemonic).simplified(),
                                 listing.shortAddress(code.addressOf(index)));
    };
    QStringList loads;
    for (const int load : skid->culprits)
        loads << listing.shortAddress(code.addressOf(load));
    // In the order of `Skid::Cause`.
    const std::array<QString, 6> causes{u", which waits for all earlier stores."_s,
                                        u", so this may be time in the callee's return."_s,
                                        u", which takes tens of cycles."_s,
                                        skid->culprits.back() == skid->previous
                                            ? u", which waits for memory."_s
                                            : u", which waits for the %1 at %2."_s.arg(
                                                  loads.size() > 1 ? u"loads"_s : u"load"_s, loads.join(u" and "_s)),
                                        u", which costs most when it is mispredicted."_s,
                                        u"."_s};
    page.sections.push_back(
        {u"Skid"_s, Paragraph{u"A sample often lands after the instruction that was waiting. Before this one ran "_s +
                              named(skid->previous) + causes.at(std::to_underlying(skid->cause))}});
    page.sections.push_back({.content = Paragraph{.text = u"Go to "_s + named(skid->culprits.back()),
                                                  .link = Link{listing.placeOf(skid->culprits.back())}}});
}

void addIdioms(FactPage& page, const Listing& listing, int current)
{
    const IdiomLabels& labels = listing.idioms().of(current);
    const auto fence = fenceKindOf(listing.code().isa->semanticsOf(listing.code().operations[current]));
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
    const QString basis = comments.frames.empty()
                              ? u"by the next comment"_s
                              : unescaped(comments.bytecode).replace("synchronization entry"_L1, "method entry"_L1);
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
    addIdioms(page, listing, current);
    addSkid(page, listing, current);
    addStack(page, listing, current);

    QStringList texts;
    for (const Note& note : notes) {
        if (rangeOf(note.anchor, listing.fork(), code).value_or(IndexRange()).contains(current))
            texts << wrapped(note.text, longestNote);
    }
    page.sections.push_back(
        {u"Note"_s, texts.isEmpty() ? Paragraph{u"Press N to add one."_s, Tone::Muted} : Paragraph{texts.join(u'\n')}});
    if (FactTable table = idiomTable(listing); table.rows.size() > 1)
        page.sections.push_back({u"Heat by idiom in this code"_s, std::move(table)});
    return page;
}

} // namespace asmheat
