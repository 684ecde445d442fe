#include "core/changes/reason_context.h"
#include "core/findings/caution.h"
#include "core/support/scan.h"
#include "core/support/text.h"

// Two loops that do the same work, and that the JIT has compiled differently:
//     imul 0x18(%rax,%rdx,4),%r8d       |     vpmulld 0x10(%rsi,%rdi,4),%ymm0,%ymm1

namespace asmheat {
namespace {

using Aspect = LoopChange::Aspect;

constexpr double leastPercentOfLoop = 15;

/// The user's own come first, since a library's loop may do only a part of the work.
const HotLoop* leadingLoopOf(const Profile& profile)
{
    const HotLoop* leading = nullptr;
    const auto rankOf = [](const HotLoop& loop) {
        return std::pair(loop.profiled->code.compilation.origin.tier != Tier::Stub, loop.ownHeat);
    };
    for (const HotLoop& loop : profile.loops) {
        if ((profile.tree.whole <= 0 || profile.percent(loop.ownHeat) >= leastPercentOfLoop) &&
            (leading == nullptr || rankOf(loop) > rankOf(*leading)))
            leading = &loop;
    }
    return leading;
}

/// With the loops that C2 has split off it.
std::vector<int> samplesOfLoop(const ReasonContext& context, LeftOrRight which, const HotLoop* loop)
{
    return context.samplesWhere(which, [loop](const AttributedSample& sample) {
        if (loop == nullptr || !sample.instruction)
            return loop == nullptr && sample.instruction;
        const auto own = sample.instruction->innermostLoop();
        return own && sample.instruction->profiled == loop->profiled &&
               (own == loop->index || (loop->java().line && loop->profiled->javaLoops[*own].line == loop->java().line));
    });
}

/// How many of the loop's stores are of each field.
std::map<QString, int> storedFieldsOf(const HotLoop& loop)
{
    std::map<QString, int> fields;
    for (const InstructionRef& instruction : loop.ownInstructions()) {
        const PrintedStack* stack = loop.profiled->inlining.printedAt(instruction.index);
        if (stack != nullptr && stack->bytecode.starts_with("put") && instruction.semantics().stores &&
            !instruction.labels().has(Idiom::Spill))
            ++fields[stack->frames.front().method.holder().section(u'.', -1) + u'.' +
                     unescaped(trimmed(after(stack->bytecode, " ")))];
    }
    return fields;
}

bool runsBarrier(const HotLoop& loop)
{
    return std::ranges::any_of(loop.ownInstructions(), [](const InstructionRef& each) {
        return each.labels().has(Idiom::GcBarrier) && each.heat() > 0;
    });
}

/// Counts are compared only where a pass of each loop does as much work.
bool arePassesAlike(const LoopFacts& one, const LoopFacts& other)
{
    return one.step && other.step
               ? one.step == other.step
               : 2 * one.branches < 3 * other.branches + 2 && 2 * other.branches < 3 * one.branches + 2;
}

/// What may make the one side's loop the slower.
std::optional<LoopChange> changeThatSlows(LeftOrRight slow, LoopChange found, bool areCounterparts)
{
    const LoopFacts& slower = found.facts[slow];
    const LoopFacts& faster = found.facts[opposite(slow)];
    found.burdened = slow;
    const auto as = [&found](Aspect aspect) {
        found.aspect = aspect;
        return found;
    };
    // What is not printed may hold vectors.
    if (slower.vectorBits < faster.vectorBits && slower.isPrintedWhole)
        return as(Aspect::VectorWidth);
    if (!areCounterparts)
        return std::nullopt;
    const auto selects = [](const LoopFacts& one, const LoopFacts& other) {
        const double passes = one.step && other.step
                                  ? std::abs(1.0 * static_cast<double>(*one.step) / static_cast<double>(*other.step))
                                  : 1;
        return one.conditionalMoves > 0 && other.conditionalMoves == 0 && other.branches * passes > one.branches;
    };
    if (selects(slower, faster) || selects(faster, slower))
        return as(Aspect::Selects);
    if (slower.fences > faster.fences && faster.isPrintedWhole && arePassesAlike(slower, faster))
        return as(Aspect::Fences);
    if (!found.loops.left || !found.loops.right || !faster.isPrintedWhole)
        return std::nullopt;
    if (runsBarrier(*found.loops[slow]) && !runsBarrier(*found.loops[opposite(slow)]))
        return as(Aspect::Barrier);
    std::map<QString, int> ofFaster = storedFieldsOf(*found.loops[opposite(slow)]);
    for (const auto& [field, count] : storedFieldsOf(*found.loops[slow])) {
        if (count > ofFaster[field])
            found.fields << field;
    }
    return !found.fields.isEmpty() && slower.stores >= 2 * faster.stores && arePassesAlike(slower, faster)
               ? std::optional(as(Aspect::Fields))
               : std::nullopt;
}

const Finding* findingWithin(const ReasonContext& context, LeftOrRight which, const std::vector<int>& samples)
{
    for (const Finding& finding : findingsOf(context.fork(which))) {
        const auto shared =
            filtered(finding.samples, [&samples](int index) { return std::ranges::binary_search(samples, index); });
        const auto isAlike = [&finding](const Finding& other) {
            return other.evidence.index() == finding.evidence.index();
        };
        if (!finding.is<NotVectorised>() && context.amountOf(which, shared) > context.amountOf(which, samples) / 2 &&
            std::ranges::none_of(findingsOf(context.fork(opposite(which))), isAlike))
            return &finding;
    }
    return nullptr;
}

Reasons backedByFinding(const ReasonContext& context, LoopChange change)
{
    using enum LoopChange::Aspect;
    const auto samples =
        onEachSide([&](LeftOrRight which) { return samplesOfLoop(context, which, change.loops[which]); });
    const LeftOrRight slow = change.burdened;
    if (context.changes().slower && change.aspect <= Selects)
        change.finding = findingWithin(context, slow, samples[slow]);
    // Two different benchmarks have other branches anyway, so only a finding can make those a reason.
    const bool isOfOneBenchmark = context.fork(slow).benchmark().name == context.fork(opposite(slow)).benchmark().name;
    const bool hasEvidence = change.finding != nullptr &&
                             (change.finding->is<MispredictedBranch>() || change.finding->is<DependencyChain>());
    return change.aspect == Selects && !isOfOneBenchmark && !hasEvidence ? Reasons() : Reasons{{change, samples}};
}

} // namespace

Reasons LoopChange::findIn(const ReasonContext& context)
{
    LoopChange both{.loops = onEachSide([&](LeftOrRight which) { return leadingLoopOf(context.profile(which)); })};
    const auto [left, right] = both.loops;
    const bool areLoops = left != nullptr && right != nullptr;
    // Of two excerpts, it is enough to say what each shows.
    if (!areLoops && (context.changes().times.isOfTime || context.code().kind == CodeChanges::Kind::NoCode))
        return {};
    // A loop of the user's is never one of the platform's, or of a stub.
    const auto isOfPlatform = [](const HotLoop& loop) {
        return loop.java().line ? loop.java().line->method.isOfPlatform()
                                : loop.profiled->code.compilation.origin.tier == Tier::Stub;
    };
    if (areLoops && isOfPlatform(*left) != isOfPlatform(*right))
        return {};
    both.facts = areLoops ? Sides{left->facts, right->facts} : context.code().counts;
    if (!areLoops) {
        both.loops = {};
        both.facts.left.vectorBits = context.code().vectorBits.left;
        both.facts.right.vectorBits = context.code().vectorBits.right;
    }
    const bool areCounterparts =
        areLoops && (context.code().hottestLoops || (left->java().line && left->java().line == right->java().line));
    for (const LeftOrRight slow : leftAndRight) {
        auto found =
            context.changes().slower == opposite(slow) ? std::nullopt : changeThatSlows(slow, both, areCounterparts);
        if (found)
            return backedByFinding(context, *found);
    }
    return {};
}

Reasons LoopOfOneSide::findIn(const ReasonContext& context)
{
    const auto slow = context.changes().slower;
    if (!slow)
        return {};
    const HotLoop* loop = leadingLoopOf(context.profile(*slow));
    const Profile& other = context.profile(opposite(*slow));
    const auto isOfProgram = [](const HotLoop& each) { return each.java().role != LoopRole::Measuring; };
    // JMH's regions may cut a loop so that it is not seen to be one.
    const bool isPrintedWhole =
        other.tree.isMeasured ||
        std::ranges::contains(other.loops, LoopRole::Measuring, [](const HotLoop& each) { return each.java().role; });
    if (loop == nullptr || !isOfProgram(*loop) || std::ranges::any_of(other.loops, isOfProgram) ||
        !showsEnoughForFindings(other) || !isPrintedWhole)
        return {};
    Reason reason{LoopOfOneSide{loop}};
    reason.samples[*slow] = samplesOfLoop(context, *slow, loop);
    return {reason};
}

} // namespace asmheat
