#include "core/compare/code_changes.h"

#include "core/compare/pairing.h"
#include "core/profile/profile.h"

#include <set>

namespace asmheat {

namespace {

/// The bytecodes that the comments within a loop name.
std::set<std::size_t> originsIn(const Side& side, Side::LoopRef hot)
{
    const FingerprintedCode& own = **std::ranges::find(side.compilations, hot.code, &FingerprintedCode::code);
    std::set<std::size_t> origins;
    for (const int index : hot.code->instructionsIn(hot.loop->blocks))
        origins.insert(own.fingerprints[index].origin);
    origins.erase(0);
    return origins;
}

/// The loops before and after C2's main loop do only a few elements. Methods and lines may have been edited, but a
/// loop of the user's is never one of the platform's.
bool mayBeOneLoop(const JavaLoop& left, const JavaLoop& right)
{
    const auto isRemainder = [](LoopRole role) { return role == LoopRole::Pre || role == LoopRole::Post; };
    return isRemainder(left.role) == isRemainder(right.role) &&
           (!left.line || !right.line || left.line->method.isOfPlatform() == right.line->method.isOfPlatform());
}

/// Whether two loops are one loop of the program.
bool areCounterparts(const Comparison& comparison, Side::LoopRef left, Side::LoopRef right)
{
    // An outer loop holds all the code of its inner loop, and would pass for that loop's counterpart.
    if (left.code->forest.hasInnerLoops(*left.loop) != right.code->forest.hasInnerLoops(*right.loop))
        return false;
    const auto javaOf = [](const Side& side, Side::LoopRef hot) -> const JavaLoop& {
        return profiledCodeOf(side.fork, *hot.code).javaLoops[hot.loop - hot.code->forest.loops.data()];
    };
    if (!mayBeOneLoop(javaOf(comparison.left, left), javaOf(comparison.right, right)))
        return false;
    const auto isIn = [](const Side& side, Side::LoopRef hot, std::optional<Position> position) {
        return position && &side.codeAt(*position) == hot.code &&
               hot.loop->contains(hot.code->graph.blockOfInstruction[position->instruction]);
    };
    const auto facing = std::ranges::count_if(indicesOf(comparison.pairs), [&](int pair) {
        const auto [one, other] = comparison.positionsAt(pair);
        return isIn(comparison.left, left, one) && isIn(comparison.right, right, other);
    });
    // Any two loops have a poll or a type check in common.
    const bool faceEachOther = 3 * facing >= std::min(left.loop->instructionCount, right.loop->instructionCount);
    if (faceEachOther || left.code->compilation.origin.method != right.code->compilation.origin.method)
        return faceEachOther;
    const std::set<std::size_t> origins = originsIn(comparison.left, left);
    return std::ranges::any_of(originsIn(comparison.right, right),
                               [&origins](std::size_t origin) { return origins.contains(origin); });
}

std::optional<Sides<LoopFacts>> hottestLoops(const Comparison& comparison)
{
    const auto left = comparison.left.hottestLoop();
    const auto right = comparison.right.hottestLoop();
    if (!left || !right || !areCounterparts(comparison, *left, *right))
        return std::nullopt;
    return Sides<LoopFacts>{factsOf(*left->code, *left->loop), factsOf(*right->code, *right->loop)};
}

std::vector<int> hotBlocksIn(const FingerprintedCode& compilation)
{
    return indicesWhere(compilation.isHotBlock, [&compilation](int block) { return compilation.isHotBlock[block]; });
}

/// Of all hot code, since a stub or a callee has no loop to ask. A little copying does not make that code vectorised.
int hotVectorBits(const Side& side, double leastShare)
{
    const auto loop = side.hottestLoop();
    std::map<int, double, std::greater<>> percentByBits;
    double whole = 0;
    for (const auto& compilation : side.compilations) {
        const double percent = compilation->wholePercent();
        std::vector<int> blocks = hotBlocksIn(*compilation);
        // Nor does the clearing of a new array, beside the loop that does the work.
        std::erase_if(blocks, [&](const int& block) {
            const LoopFacts counts = countsIn(*compilation->code, {&block, 1});
            return loop && loop->code == compilation->code && !loop->loop->contains(block) && counts.loads == 0 &&
                   counts.stores > 0;
        });
        percentByBits[workingVectorBits(*compilation->code, blocks)] += percent;
        whole += percent;
    }
    double atLeastThatWide = 0;
    for (const auto& [bits, percent] : percentByBits) {
        atLeastThatWide += percent;
        if (atLeastThatWide >= leastShare * whole)
            return bits;
    }
    return 0;
}

/// Vector code that has only a smaller share on one side has not become scalar.
Sides<int> hotVectorBits(const Comparison& comparison)
{
    const int widest = std::max(hotVectorBits(comparison.left, 0.25), hotVectorBits(comparison.right, 0.25));
    return {std::min(widest, hotVectorBits(comparison.left, 0.08)),
            std::min(widest, hotVectorBits(comparison.right, 0.08))};
}

/// For where no loop is printed whole.
LoopFacts countsOfHotCode(const Side& side)
{
    LoopFacts sum;
    for (const auto& compilation : side.compilations) {
        const LoopFacts facts = countsIn(*compilation->code, hotBlocksIn(*compilation));
        for (const auto count : {&LoopFacts::branches, &LoopFacts::conditionalMoves, &LoopFacts::calls,
                                 &LoopFacts::fences, &LoopFacts::stackAccesses})
            sum.*count += facts.*count;
    }
    return sum;
}

std::map<QString, Sides<int>> recompilationsOf(const Comparison& comparison)
{
    std::map<QString, Sides<int>> counts;
    for (const LeftOrRight which : leftAndRight) {
        for (const auto& compilation : comparison.side(which).compilations) {
            if (const Origin& origin = compilation->code->compilation.origin; origin.compileId || origin.version)
                ++counts[origin.method.keyAcrossRuns()][which];
        }
    }
    std::erase_if(counts, [](const auto& each) { return !each.second.differ() || each.second.smaller() == 0; });
    return counts;
}

/// The mnemonics of a side's hot code that the other uses less than `ratio` as often, by their heat and that of the
/// instruction after.
std::vector<MnemonicUse> mnemonicsMostlyIn(const Side& side, const Side& other, double ratio)
{
    const auto nameAt = [](const MachineCode& code, int index) { return code.semanticsAt(index).name; };
    std::map<std::string, MnemonicUse> uses;
    for (const auto& compilation : side.compilations) {
        const MachineCode& code = *compilation->code;
        for (const int index : indicesOf(code.operations)) {
            if (!compilation->isHot(index) || isFiller(code.operations[index]) || code.operations[index].isJump())
                continue;
            auto& [name, percent, count] = uses[nameAt(code, index)];
            name = nameAt(code, index);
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
    auto ranked = uses | std::views::values | std::ranges::to<std::vector>();
    std::erase_if(ranked, [&](const MnemonicUse& use) { return otherUses[use.name] >= ratio * use.count; });
    std::ranges::stable_sort(ranked, std::greater(),
                             [](const MnemonicUse& use) { return std::pair(use.percent, use.count); });
    return ranked;
}

CodeChanges::Kind kindOf(const Comparison& comparison)
{
    using enum CodeChanges::Kind;
    if (comparison.left.compilations.empty() || comparison.right.compilations.empty())
        return NoCode;
    if (!comparison.hasOneInstructionSet())
        return OtherInstructionSet;
    if (!comparison.sameShape())
        return TooLittlePrinted;
    if (comparison.hotCodeAgrees)
        return SameShape;
    const bool hasSameInstructions = std::ranges::none_of(comparison.pairs, [](const AlignedPair& pair) {
        return pair.isHot && isDifference(pair.change) && pair.change != Change::Inverted;
    });
    return hasSameInstructions ? OtherLayout : OtherInstructions;
}

} // namespace

CodeChanges codeChangesOf(const Comparison& comparison)
{
    const Side& left = comparison.left;
    const Side& right = comparison.right;
    const auto loops = hottestLoops(comparison);
    CodeChanges changes{.kind = kindOf(comparison),
                        .hottestLoops = loops,
                        .counts = loops ? *loops : Sides{countsOfHotCode(left), countsOfHotCode(right)},
                        .vectorBits = hotVectorBits(comparison),
                        .recompilations = recompilationsOf(comparison),
                        .called = {calledButInlinedIn(left, right), calledButInlinedIn(right, left)}};
    if (comparison.sameShape() != false)
        return changes;
    // A loop that is unrolled further has more of everything.
    const bool isUnrolled = loops && loops->left.step && loops->right.step && loops->left.step != loops->right.step;
    const double ratio = isUnrolled ? std::numeric_limits<double>::min() : 0.25;
    if (comparison.hasOneInstructionSet())
        changes.mnemonics = {mnemonicsMostlyIn(left, right, ratio), mnemonicsMostlyIn(right, left, ratio)};
    return changes;
}

} // namespace asmheat
