#include "core/profile/attribution/blame.h"

#include "core/code/idioms/instruction_window.h"
#include "core/code/isa/fences.h"
#include "core/code/isa/operation_class.h"

namespace asmheat {

namespace {

using Cause = Blame::Cause;

struct Blamer
{
    const MachineCode& code;
    const Idioms& idioms;
    InstructionWindow window{code};
    std::vector<std::optional<int>> waysIn = code.hottestWaysIn();

    Blame blameFor(int sampled) const
    {
        if (window.semantics(sampled).name.starts_with("rep "))
            return {Cause::Repetition, sampled};
        const auto previous = runsBefore(sampled);
        if (const auto cause = previous ? slowCauseOf(*previous) : std::nullopt)
            return {*cause, *previous};
        if (const auto cause = slowCauseOf(sampled))
            return {*cause, sampled};
        // The ways through a monitor's code meet at the branch that tests its compare-and-swap.
        if (const auto above = window.above(sampled); above && window.semantics(sampled).condition &&
                                                      classOf(window.semantics(*above)) == OperationClass::AtomicUpdate)
            return {Cause::Ordering, *above};
        // Where several ways meet, a cheap instruction on a cool one is no likelier to have run than the others.
        if (!previous || (startsJoin(sampled) && code.heatOfBlockAt(*previous) < code.heatAt(sampled) / 4))
            return {Cause::Unknown, sampled};
        if (code.operations[*previous].control == Control::Call)
            return {Cause::Call, *previous};
        // A comparison and the branch after it retire as one.
        const int actor = window.testOf(*previous) == *previous - 1 ? *previous - 1 : *previous;
        if (window.loads(actor) && !idioms.of(actor).has(Idiom::SafepointPoll))
            return {Cause::Load, actor};
        return {Cause::Previous, *previous};
    }

    /// After a wrong guess the processor starts again on the other way, where even the cheapest instruction then takes
    /// long. So samples gather behind the first instruction of both ways:
    ///            cmp  $0x80,%edx
    ///      1.1%  jl   L2
    ///            lea  0x1(%rax),%r14d
    ///      6.4%  cmp  %r10d,%eax
    ///        L2: mov  0x14(%rsi,%rbp,4),%edx
    ///     10.4%  cmp  $0x80,%edx
    /// It gives those instructions, or none for a branch that does not look so.
    std::vector<int> victimsOf(int branch) const
    {
        constexpr double leastOfOneWay = 0.1;
        constexpr double leastOverBranch = 4;
        const auto test = window.testOf(branch);
        const auto next = window.below(branch);
        const auto target = code.graph.jumpTarget(branch);
        if (!test || !next || !target || !idioms.of(branch).isEmpty() ||
            !(stallsAfterCheapStart(*next) || stallsAfterCheapStart(*target) || stallsOnBothWays(*test, branch)))
            return {};
        std::vector<int> victims;
        double all = 0;
        double least = std::numeric_limits<double>::max();
        for (const int start : {*next, *target}) {
            appendTo(victims, firstTwoFrom(start));
            const double heat = sumOf(firstTwoFrom(start), std::bind_front(&MachineCode::heatAt, &code));
            all += heat;
            least = std::min(least, heat);
        }
        const bool gathers = least >= leastOfOneWay * all && all >= leastOverBranch * code.heatAt(branch);
        return gathers && readsLoadedValue(*test, 2) ? victims : std::vector<int>();
    }

    int countOfWaysTo(int index) const
    {
        return countOf(code.graph.blocksLeadingTo(code.graph.blockOfInstruction[index]));
    }
    bool startsJoin(int index) const { return code.graph.startsBlock(index) && countOfWaysTo(index) > 1; }

    /// Of several ways in, the hottest block's. Padding does not count, nor does a jump from a block without samples.
    std::optional<int> runsBefore(int instruction) const
    {
        constexpr int mostPadding = 16;
        std::optional<int> at = instruction;
        for (int steps = 0; at && (steps == 0 || code.operations[*at].isPadding) && steps <= mostPadding; ++steps)
            at = code.graph.startsBlock(*at) ? waysIn[code.graph.blockOfInstruction[*at]] : *at - 1;
        const bool isUnproven = at && code.operations[*at].control == Control::Jump &&
                                !code.compilation.heat.sum(code.graph.blockAt(*at).instructions).front();
        return isUnproven ? std::nullopt : at;
    }

    std::optional<Cause> slowCauseOf(int index) const
    {
        const Semantics& semantics = window.semantics(index);
        const auto fence = fenceKindOf(semantics);
        if (semantics.name.starts_with("rep "))
            return Cause::Repetition;
        if (classOf(semantics) == OperationClass::AtomicUpdate || (fence && fence != FenceKind::LoadsBeforeAll))
            return Cause::Ordering;
        return usesDivider(classOf(semantics)) ? std::optional(Cause::Division) : std::nullopt;
    }

    /// For a block that only one branch leads to.
    bool stallsAfterCheapStart(int start) const
    {
        constexpr int neighbours = 16;
        constexpr double leastOverAverage = 1.5;
        const Semantics& first = window.semantics(start);
        if (code.graph.blockAt(start).instructions.size() < 2 || code.heatAt(start + 1) <= 0 ||
            countOfWaysTo(start) != 1)
            return false;
        const bool isCheap = code.operations[start].control == Control::Next && !first.stores && !slowCauseOf(start) &&
                             !first.name.contains("mul") && first.vectorBits == 0 && !readsLoadedValue(start, 0);
        const IndexRange around = IndexRange{start - neighbours, start + neighbours}.within(code.compilation.all());
        return isCheap && code.heatAt(start + 1) >= leastOverAverage * code.compilation.heatIn(around) / around.size();
    }

    /// C2 leaves out a way that it never saw taken, so a branch that skips a few instructions of a loop goes both ways.
    /// After a wrong guess nothing is under way, and even the load for the next test is waited for.
    bool stallsOnBothWays(int test, int branch) const
    {
        constexpr double leastOverAverage = 3.5;
        constexpr double leastOfOneWay = 0.15;
        const int target = code.graph.jumpTarget(branch).value_or(0);
        const auto loop = code.loopAt(branch);
        if (code.compilation.origin.tier != Tier::C2 || !loop || target <= branch + 1 || code.loopAt(target) != loop ||
            code.loopAt(branch + 1) != loop || window.loads(test))
            return false;
        const double both = code.heatAt(branch + 1) + code.heatAt(target);
        const Loop& own = code.forest.loops[*loop];
        return std::min({code.heatAt(test), code.heatAt(branch + 1), code.heatAt(target)}) >= leastOfOneWay * both &&
               both > 0 && both >= leastOverAverage * valueOf(code.heatOf(own)) / own.instructionCount;
    }

    std::vector<int> firstTwoFrom(int start) const
    {
        const auto second = code.operations[start].control == Control::Next ? window.below(start) : std::nullopt;
        return second ? std::vector{start, *second} : std::vector{start};
    }

    /// Through a step or two of arithmetic. The stack holds only what the code put there itself.
    bool readsLoadedValue(int index, int steps) const
    {
        if (window.loads(index))
            return !window.memoryOf(index)->isOnStack();
        return steps > 0 && std::ranges::any_of(window.semantics(index).operands, [&](const Operand& operand) {
                   const auto writer = window.writerOf(index, operand.base);
                   return writer && readsLoadedValue(*writer, steps - 1);
               });
    }
};

} // namespace

Blames::Blames(const MachineCode& code, const Idioms& idioms, const std::function<bool(int branch)>& isOneSided)
    : m_heat(code.operations.size())
{
    const Blamer blamer{code, idioms};
    for (const int index : indicesOf(code.operations)) {
        if (code.compilation.heat.at(index, 0))
            m_blames[index] = blamer.blameFor(index);
    }
    for (const Block& block : code.graph.blocks) {
        const int branch = block.instructions.last();
        const std::vector<int> victims =
            block.branches && !m_blames.empty() ? blamer.victimsOf(branch) : std::vector<int>();
        if (victims.empty() || isOneSided(branch))
            continue;
        for (const int victim : victims) {
            if (const auto found = m_blames.find(victim); found != m_blames.end() && !found->second.isSure())
                found->second = {Cause::Misprediction, branch};
        }
    }
    for (const auto& [sampled, blame] : m_blames)
        m_heat[blame.culprit] += code.heatAt(sampled);
}

} // namespace asmheat
