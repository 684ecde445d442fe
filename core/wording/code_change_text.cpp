#include "core/wording/code_change_text.h"

#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

/// A larger step need not mean unrolling, nor more elements: the program may simply count in twos.
QString strideText(const Sides<LoopFacts>& loops)
{
    const auto& [from, to] = loops;
    if (!from.step || !to.step || std::abs(*from.step) == std::abs(*to.step))
        return {};
    if (from.elements && to.elements)
        return u"%1 → %2 per pass"_s.arg(QString::number(*from.elements), counted(*to.elements, u"element"));
    return u"loop step %1 → %2"_s.arg(*from.step).arg(*to.step);
}

/// Changes after which counts of rows say little: an unrolled loop is not a hundred added instructions.
QStringList structuralChanges(const CodeChanges& changes)
{
    QStringList facts;
    for (const auto& [method, count] : changes.recompilations)
        facts << u"%1 → %2 of %3"_s.arg(QString::number(count.left), counted(count.right, u"compilation"),
                                        briefMethod(Method(method)));
    if (changes.vectorBits.differ())
        facts << u"%1 → %2"_s.arg(vectorWidthText(changes.vectorBits.left), vectorWidthText(changes.vectorBits.right));
    for (const Method& method : changes.called.right)
        facts << briefMethod(method) + u" inlined → called"_s;
    for (const Method& method : changes.called.left)
        facts << briefMethod(method) + u" called → inlined"_s;
    if (changes.hottestLoops)
        facts << strideText(*changes.hottestLoops);
    facts.removeAll(QString());
    return facts;
}

QStringList countChanges(const CodeChanges& changes)
{
    QStringList facts;
    const auto add = [&facts, &counts = changes.counts](int LoopFacts::* count, QStringView noun) {
        if (counts.left.*count != counts.right.*count)
            facts << u"%1 → %2"_s.arg(QString::number(counts.left.*count), counted(counts.right.*count, noun));
    };
    add(&LoopFacts::branches, u"branch");
    add(&LoopFacts::conditionalMoves, u"conditional move");
    add(&LoopFacts::calls, u"call");
    add(&LoopFacts::fences, u"memory barrier");
    add(&LoopFacts::stackAccesses, u"stack access");
    if (!facts.isEmpty() && changes.hottestLoops)
        facts.last() += changes.counts.left.isPrintedWhole && changes.counts.right.isPrintedWhole
                            ? u" in the hottest loop"_s
                            : u" in what is printed of the hottest loop"_s;
    return facts;
}

QString mnemonicsText(const QString& which, const std::vector<MnemonicUse>& uses)
{
    constexpr std::size_t mostNamed = 4;
    QStringList names;
    for (const MnemonicUse& use : uses | std::views::take(mostNamed))
        names << (use.count > 1 ? u"%1 × "_s.arg(use.count) : QString()) + toText(use.name);
    return uses.empty() ? QString()
                        : u"Hot mostly on the %1: %2%3"_s.arg(which, names.join(u", "),
                                                              uses.size() > mostNamed ? u"…"_s : QString());
}

QStringList rowChanges(const Comparison& comparison)
{
    QStringList facts;
    if (const int inverted = comparison.hotCount(Change::Inverted))
        facts << counted(inverted, u"branch") + u" inverted"_s;
    if (const int moves = comparison.hotMoves())
        facts << counted(moves, u"block") + u" moved"_s;
    bool hasNoun = false;
    for (const Change change : {Change::Added, Change::Removed, Change::Repeated, Change::Replaced, Change::Operands}) {
        if (const int count = comparison.hotCount(change)) {
            facts << u"%1 %2"_s.arg(std::exchange(hasNoun, true) ? grouped(count) : counted(count, u"instruction"),
                                    change == Change::Operands ? QStringView(u"with other operands") : nameOf(change));
        }
    }
    return facts;
}

QString sentence(const QString& lead, const QStringList& facts)
{
    return facts.isEmpty() ? lead + u'.' : u"%1: %2."_s.arg(lead, facts.join(u", "));
}

QString withoutVerdict(const Comparison& comparison)
{
    const Side& left = comparison.left;
    const Side& right = comparison.right;
    if (!left.coverage || !right.coverage)
        return u"A side has no heat, so there is no verdict on the shape."_s;
    const QString event = eventName(left.fork.report(), 0);
    return u"Only %1% and %2% of %3 are printed as code, so there is no verdict on the shape."_s.arg(
        fixed(*left.coverage, 0), fixed(*right.coverage, 0),
        event == eventName(right.fork.report(), 0) ? event : u"samples"_s);
}

} // namespace

QString describeCodeChanges(const Comparison& comparison, const CodeChanges& changes)
{
    const QStringList rows = rowChanges(comparison);
    const QStringList structure = structuralChanges(changes);
    switch (changes.kind) {
        using enum CodeChanges::Kind;
    case NoCode: return u"A side has no code in its log, so only the methods can be compared."_s;
    case OtherInstructionSet:
        return sentence(
            u"The instruction sets differ (%1 → %2), so rows are matched by their Java origin and mnemonic only"_s.arg(
                comparison.left.compilations.front()->code->isa->name(),
                comparison.right.compilations.front()->code->isa->name()),
            structure);
    case TooLittlePrinted:
        return withoutVerdict(comparison) +
               (rows.isEmpty() ? QString() : u' ' + sentence(u"In what both print"_s, rows));
    case SameShape:
        return comparison.hotMoves() > 0 ? u"The hot code has the same shape, with its blocks in another order."_s
                                         : u"The hot code has the same shape."_s;
    case OtherLayout: return sentence(u"Same instructions, another layout"_s, rows);
    case OtherInstructions: break;
    }
    return sentence(u"The hot code differs"_s,
                    structure + countChanges(changes) + (structure.isEmpty() ? rows : QStringList()));
}

QString describeHottestLoops(const Sides<LoopFacts>& loops)
{
    const auto& [from, to] = loops;
    const auto both = [](std::optional<std::int64_t> one, std::optional<std::int64_t> other, const QString& pattern) {
        if (!one || !other)
            return QString();
        return pattern.arg(one == other ? QString::number(*one) : u"%1 → %2"_s.arg(*one).arg(*other));
    };
    return u"Hottest loop: "_s +
           dotted({both(from.instructions, to.instructions,
                        from.isPrintedWhole && to.isPrintedWhole ? u"%1 instructions"_s : u"%1 instructions printed"_s),
                   both(from.bytes, to.bytes, u"%1 bytes"_s),
                   both(from.offsetIn64, to.offsetIn64, u"start modulo 64: %1"_s),
                   both(from.step, to.step, u"step %1"_s)});
}

QString describeMnemonics(const CodeChanges& changes)
{
    return dotted(
        {mnemonicsText(u"left"_s, changes.mnemonics.left), mnemonicsText(u"right"_s, changes.mnemonics.right)});
}

} // namespace asmheat
