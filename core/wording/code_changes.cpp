#include "core/wording/code_changes.h"

#include "core/code/flow/loop_facts.h"
#include "core/compare/pairing.h"
#include "core/support/text.h"
#include "core/wording/names.h"

#include <map>
#include <utility>

namespace asmheat {

namespace {

using LoopPair = std::pair<LoopFacts, LoopFacts>;

std::optional<LoopPair> hottestLoops(const Comparison& comparison)
{
    const auto left = comparison.left.hottestLoop();
    const auto right = comparison.right.hottestLoop();
    if (!left || !right)
        return std::nullopt;
    const auto isIn = [](const Side& side, Side::LoopRef hot, std::optional<Position> position) {
        return position && side.compilations[position->compilation]->code.get() == hot.code &&
               hot.loop->contains(hot.code->graph.blockOfInstruction[position->instruction]);
    };
    const bool faceEachOther = std::ranges::any_of(indicesOf(comparison.pairs), [&](int pair) {
        const auto [one, other] = comparison.positionsAt(pair);
        return isIn(comparison.left, *left, one) && isIn(comparison.right, *right, other);
    });
    const bool isOneMethod = left->code->compilation.origin.method == right->code->compilation.origin.method;
    if (!faceEachOther && !isOneMethod)
        return std::nullopt;
    return LoopPair{factsOf(*left->code, *left->loop), factsOf(*right->code, *right->loop)};
}

QString widthText(int bits)
{
    return bits == 0 ? u"scalar"_s : u"%1-bit vectors"_s.arg(bits);
}

/// Of all hot code, since a stub or a callee has no loop to ask.
int hotVectorBits(const Side& side)
{
    int bits = 0;
    for (const auto& compilation : side.compilations) {
        const MachineCode& code = *compilation->code;
        for (const int index : indicesOf(code.operations)) {
            if (compilation->isHot(index))
                bits = std::max(bits, code.isa->semanticsOf(code.operations[index]).vectorBits);
        }
    }
    return bits;
}

/// Only in one benchmark does a larger step mean unrolling: another may simply count in twos.
QString unrollingText(const LoopPair& loops, bool isOneBenchmark)
{
    const std::int64_t from = std::abs(loops.first.step.value_or(0));
    const std::int64_t to = std::abs(loops.second.step.value_or(0));
    if (from == to || from == 0 || to == 0)
        return {};
    if (!isOneBenchmark || loops.first.vectorBits > 0 || loops.second.vectorBits > 0)
        return u"%1 → %2 elements per pass"_s.arg(from).arg(to);
    const auto unrolled = [](std::int64_t step) {
        return step == 1 ? u"not unrolled"_s : u"unrolled %1 ×"_s.arg(step);
    };
    return u"%1 → %2"_s.arg(unrolled(from), unrolled(to));
}

/// The JVM may compile a method again while it is being measured, and a log then has its loop twice.
QStringList recompilations(const Comparison& comparison)
{
    std::map<QString, std::array<int, 2>> counts;
    for (const auto& [hand, side] : {std::pair(0, &comparison.left), std::pair(1, &comparison.right)}) {
        for (const auto& compilation : side->compilations) {
            if (const Origin& origin = compilation->code->compilation.origin; origin.compileId || origin.version)
                ++counts[stableName(origin.method)].at(hand);
        }
    }
    QStringList facts;
    for (const auto& [method, count] : counts) {
        if (count[0] != count[1] && std::ranges::min(count) > 0)
            facts << u"%1 → %2 of %3"_s.arg(QString::number(count[0]), counted(count[1], u"compilation"),
                                            briefMethod(method));
    }
    return facts;
}

/// Changes after which counts of rows say little: an unrolled loop is not a hundred added instructions.
QStringList structuralChanges(const Comparison& comparison)
{
    QStringList facts = recompilations(comparison);
    const int leftBits = hotVectorBits(comparison.left);
    const int rightBits = hotVectorBits(comparison.right);
    if (leftBits != rightBits)
        facts << u"%1 → %2"_s.arg(widthText(leftBits), widthText(rightBits));
    for (const auto all = calledButInlinedIn(comparison.right, comparison.left); const QString& method : all)
        facts << briefMethod(method) + u" inlined → called"_s;
    for (const auto all = calledButInlinedIn(comparison.left, comparison.right); const QString& method : all)
        facts << briefMethod(method) + u" called → inlined"_s;
    if (const auto loops = hottestLoops(comparison))
        facts << unrollingText(*loops, comparison.left.fork.benchmark().name == comparison.right.fork.benchmark().name);
    facts.removeAll(QString());
    return facts;
}

/// For where no loop is printed whole.
LoopFacts countsOfHotCode(const Side& side)
{
    LoopFacts sum;
    for (const auto& compilation : side.compilations) {
        const auto& isHot = compilation->isHotBlock;
        const Loop hot{.blocks = indicesOf(isHot) | std::views::filter([&isHot](int block) { return isHot[block]; }) |
                                 std::ranges::to<std::vector>()};
        const LoopFacts facts = hot.blocks.empty() ? LoopFacts() : factsOf(*compilation->code, hot);
        for (const auto count :
             {&LoopFacts::branches, &LoopFacts::conditionalMoves, &LoopFacts::calls, &LoopFacts::stackAccesses})
            sum.*count += facts.*count;
    }
    return sum;
}

QStringList countChanges(const Comparison& comparison)
{
    const auto loops = hottestLoops(comparison);
    const LoopPair counts =
        loops ? *loops : LoopPair(countsOfHotCode(comparison.left), countsOfHotCode(comparison.right));
    QStringList facts;
    const auto add = [&](int LoopFacts::* count, QStringView noun) {
        if (counts.first.*count != counts.second.*count)
            facts << u"%1 → %2"_s.arg(QString::number(counts.first.*count), counted(counts.second.*count, noun));
    };
    add(&LoopFacts::branches, u"branch");
    add(&LoopFacts::conditionalMoves, u"conditional move");
    add(&LoopFacts::calls, u"call");
    add(&LoopFacts::stackAccesses, u"stack access");
    if (!facts.isEmpty() && loops)
        facts.last() += u" in the hottest loop"_s;
    return facts;
}

/// The mnemonics of a side's hot code that the other uses less than `ratio` as often, by their heat and that of the
/// instruction after.
QString mnemonicsMostlyIn(const Side& side, const Side& other, double ratio)
{
    constexpr std::size_t mostNamed = 4;
    const auto nameAt = [](const MachineCode& code, int index) {
        return code.isa->semanticsOf(code.operations[index]).name;
    };
    std::map<std::string, std::pair<double, int>> uses;
    for (const auto& compilation : side.compilations) {
        const MachineCode& code = *compilation->code;
        for (const int index : indicesOf(code.operations)) {
            if (!compilation->isHot(index) || isFiller(code.operations[index]) || code.operations[index].isJump())
                continue;
            auto& [percent, count] = uses[nameAt(code, index)];
            percent += compilation->percentOf(index) +
                       compilation->percentOf(std::min(index + 1, code.compilation.all().last()));
            ++count;
        }
    }
    std::map<std::string, int> otherUses;
    for (const auto& compilation : other.compilations) {
        for (const int index : indicesOf(compilation->code->operations))
            otherUses[nameAt(*compilation->code, index)] += compilation->isHot(index) ? 1 : 0;
    }
    std::erase_if(uses, [&](const auto& use) { return otherUses[use.first] >= ratio * use.second.second; });
    std::vector<std::pair<std::string, std::pair<double, int>>> ranked(uses.begin(), uses.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& use) { return use.second; });
    QStringList names;
    for (const auto& [name, use] : ranked | std::views::take(mostNamed))
        names << (use.second > 1 ? u"%1 × "_s.arg(use.second) : QString()) + toText(name);
    return names.join(u", ") + (ranked.size() > mostNamed ? u"…"_s : QString());
}

QStringList rowChanges(const Comparison& comparison)
{
    QStringList facts;
    if (const int inverted = comparison.hotCount(Change::Inverted))
        facts << counted(inverted, u"branch") + u" inverted"_s;
    if (const int moves = comparison.hotMoves())
        facts << counted(moves, u"block") + u" moved"_s;
    bool hasNoun = false;
    for (const Change change : {Change::Added, Change::Removed, Change::Replaced, Change::Operands}) {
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
    const QString event = eventName(left.fork.profile(), 0);
    return u"Only %1% and %2% of %3 are printed as code, so there is no verdict on the shape."_s.arg(
        fixed(*left.coverage, 0), fixed(*right.coverage, 0),
        event == eventName(right.fork.profile(), 0) ? event : u"samples"_s);
}

} // namespace

QString describeCodeChanges(const Comparison& comparison)
{
    if (comparison.left.compilations.empty() || comparison.right.compilations.empty())
        return u"A side has no code in its log, so only the methods can be compared."_s;
    if (!comparison.hasOneInstructionSet()) {
        return sentence(
            u"The instruction sets differ (%1 → %2), so rows are matched by their Java origin and mnemonic only"_s.arg(
                comparison.left.compilations.front()->code->isa->name(),
                comparison.right.compilations.front()->code->isa->name()),
            structuralChanges(comparison));
    }
    const QStringList rows = rowChanges(comparison);
    if (!comparison.sameShape())
        return withoutVerdict(comparison) +
               (rows.isEmpty() ? QString() : u' ' + sentence(u"In what both print"_s, rows));
    if (comparison.hotCodeAgrees)
        return comparison.hotMoves() > 0 ? u"The hot code has the same shape, with its blocks in another order."_s
                                         : u"The hot code has the same shape."_s;

    const bool hasSameInstructions = std::ranges::none_of(comparison.pairs, [](const AlignedPair& pair) {
        return pair.isHot && isDifference(pair.change) && pair.change != Change::Inverted;
    });
    if (hasSameInstructions)
        return sentence(u"Same instructions, another layout"_s, rows);
    const QStringList structure = structuralChanges(comparison);
    return sentence(u"The hot code differs"_s,
                    structure + countChanges(comparison) + (structure.isEmpty() ? rows : QStringList()));
}

QString describeHottestLoops(const Comparison& comparison)
{
    const auto loops = hottestLoops(comparison);
    if (!loops)
        return {};
    const auto& [from, to] = *loops;
    const auto both = [](std::optional<std::int64_t> one, std::optional<std::int64_t> other, const QString& pattern) {
        if (!one || !other)
            return QString();
        return pattern.arg(one == other ? QString::number(*one) : u"%1 → %2"_s.arg(*one).arg(*other));
    };
    return u"Hottest loop: "_s + dotted({both(from.instructions, to.instructions, u"%1 instructions"_s),
                                         both(from.bytes, to.bytes, u"%1 bytes"_s),
                                         both(from.offsetIn64, to.offsetIn64, u"start modulo 64: %1"_s),
                                         both(from.step, to.step, u"step %1"_s)});
}

QString describeMnemonics(const Comparison& comparison)
{
    if (comparison.sameShape() != false || !comparison.hasOneInstructionSet())
        return {};
    // A loop that is unrolled further has more of everything.
    const auto loops = hottestLoops(comparison);
    const bool isUnrolled = loops && loops->first.step && loops->second.step && loops->first.step != loops->second.step;
    const double ratio = isUnrolled ? std::numeric_limits<double>::min() : 0.25;
    const auto mostly = [&](const QString& where, const Side& side, const Side& other) {
        const QString names = mnemonicsMostlyIn(side, other, ratio);
        return names.isEmpty() ? names : u"Hot mostly on the %1: %2"_s.arg(where, names);
    };
    return dotted(
        {mostly(u"left"_s, comparison.left, comparison.right), mostly(u"right"_s, comparison.right, comparison.left)});
}

} // namespace asmheat
