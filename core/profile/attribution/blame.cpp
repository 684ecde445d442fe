#include "core/profile/attribution/blame.h"

#include "core/code/idioms/instruction_window.h"
#include "core/code/isa/fences.h"
#include "core/code/isa/operation_class.h"

namespace asmheat {

namespace {

using Cause = Blame::Cause;

class Blamer
{
public:
    Blamer(const MachineCode& code, const Idioms& idioms)
        : m_code(code)
        , m_idioms(idioms)
        , m_window(code)
        , m_waysIn(code.hottestWaysIn())
        , m_countOfWaysIn(code.graph.countsOfWaysIn())
    {
    }

    Blame blameFor(int sampled) const
    {
        if (m_window.semantics(sampled).name.starts_with("rep "))
            return {Cause::Repetition, sampled};
        const auto previous = runsBefore(sampled);
        if (const auto cause = previous ? slowCauseOf(*previous) : std::nullopt)
            return {*cause, *previous};
        if (const auto cause = slowCauseOf(sampled))
            return {*cause, sampled};
        // The ways through a monitor's code meet at the branch that tests its compare-and-swap.
        if (const auto above = m_window.above(sampled);
            above && m_window.semantics(sampled).condition &&
            classOf(m_window.semantics(*above)) == OperationClass::AtomicUpdate)
            return {Cause::Ordering, *above};
        // Where several ways meet, a cheap instruction on a cool one is no likelier to have run than the others.
        if (!previous || (startsJoin(sampled) && m_code.heatOfBlockAt(*previous) < m_code.heatAt(sampled) / 4))
            return {Cause::Unknown, sampled};
        if (m_code.operations[*previous].control == Control::Call)
            return {Cause::Call, *previous};
        // A comparison and the branch after it retire as one.
        const int actor = m_window.testOf(*previous) == *previous - 1 ? *previous - 1 : *previous;
        if (m_window.loads(actor) && !m_idioms.of(actor).has(Idiom::SafepointPoll))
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
        const auto test = m_window.testOf(branch);
        const auto next = m_window.below(branch);
        const auto target = m_code.graph.jumpTarget(branch);
        if (!test || !next || !target || !m_idioms.of(branch).isEmpty() ||
            !(stallsAfterCheapStart(*next) || stallsAfterCheapStart(*target) || stallsOnBothWays(*test, branch)))
            return {};
        std::vector<int> victims;
        double all = 0;
        double least = std::numeric_limits<double>::max();
        for (const int start : {*next, *target}) {
            appendTo(victims, firstTwoFrom(start));
            const double heat = sumOf(firstTwoFrom(start), std::bind_front(&MachineCode::heatAt, &m_code));
            all += heat;
            least = std::min(least, heat);
        }
        const bool gathers = least >= leastOfOneWay * all && all >= leastOverBranch * m_code.heatAt(branch);
        return gathers && readsLoadedValue(*test, 2) ? victims : std::vector<int>();
    }

private:
    bool startsJoin(int index) const
    {
        return m_code.graph.startsBlock(index) && m_countOfWaysIn[m_code.graph.blockOfInstruction[index]] > 1;
    }

    /// Of several ways in, the hottest block's. Padding does not count, nor does a jump from a block without samples.
    std::optional<int> runsBefore(int instruction) const
    {
        constexpr int mostPadding = 16;
        std::optional<int> at = instruction;
        for (int steps = 0; at && (steps == 0 || m_code.operations[*at].isPadding) && steps <= mostPadding; ++steps)
            at = m_code.graph.startsBlock(*at) ? m_waysIn[m_code.graph.blockOfInstruction[*at]] : *at - 1;
        const bool isUnproven = at && m_code.operations[*at].control == Control::Jump &&
                                !m_code.compilation.heat.sum(m_code.graph.blockAt(*at).instructions).front();
        return isUnproven ? std::nullopt : at;
    }

    std::optional<Cause> slowCauseOf(int index) const
    {
        const Semantics& semantics = m_window.semantics(index);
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
        const int block = m_code.graph.blockOfInstruction[start];
        const Semantics& first = m_window.semantics(start);
        if (m_code.graph.blocks[block].instructions.size() < 2 || m_code.heatAt(start + 1) <= 0 ||
            m_countOfWaysIn[block] != 1)
            return false;
        const bool isCheap = m_code.operations[start].control == Control::Next && !first.stores &&
                             !slowCauseOf(start) && !first.name.contains("mul") && first.vectorBits == 0 &&
                             !readsLoadedValue(start, 0);
        const IndexRange around = IndexRange{start - neighbours, start + neighbours}.within(m_code.compilation.all());
        return isCheap &&
               m_code.heatAt(start + 1) >= leastOverAverage * m_code.compilation.heatIn(around) / around.size();
    }

    /// C2 leaves out a way that it never saw taken, so a branch that skips a few instructions of a loop goes both ways.
    /// After a wrong guess nothing is under way, and even the load for the next test is waited for.
    bool stallsOnBothWays(int test, int branch) const
    {
        constexpr double leastOverAverage = 3.5;
        constexpr double leastOfOneWay = 0.15;
        const auto loopOf = [this](int index) { return m_code.loopAt(index); };
        const int target = m_code.graph.jumpTarget(branch).value_or(0);
        const auto loop = loopOf(branch);
        if (m_code.compilation.origin.tier != Tier::C2 || !loop || target <= branch + 1 || loopOf(target) != loop ||
            loopOf(branch + 1) != loop || m_window.loads(test))
            return false;
        const double both = m_code.heatAt(branch + 1) + m_code.heatAt(target);
        const Loop& own = m_code.forest.loops[*loop];
        return std::min({m_code.heatAt(test), m_code.heatAt(branch + 1), m_code.heatAt(target)}) >=
                   leastOfOneWay * both &&
               both > 0 && both >= leastOverAverage * valueOf(m_code.heatOf(own)) / own.instructionCount;
    }

    std::vector<int> firstTwoFrom(int start) const
    {
        const auto second = m_code.operations[start].control == Control::Next ? m_window.below(start) : std::nullopt;
        return second ? std::vector{start, *second} : std::vector{start};
    }

    /// Through a step or two of arithmetic. The stack holds only what the code put there itself.
    bool readsLoadedValue(int index, int steps) const
    {
        if (m_window.loads(index))
            return !m_window.memoryOf(index)->isOnStack();
        return steps > 0 && std::ranges::any_of(m_window.semantics(index).operands, [&](const Operand& operand) {
                   const auto writer = m_window.writerOf(index, operand.base);
                   return writer && readsLoadedValue(*writer, steps - 1);
               });
    }

    const MachineCode& m_code;
    const Idioms& m_idioms;
    InstructionWindow m_window;
    std::vector<std::optional<int>> m_waysIn;
    std::vector<int> m_countOfWaysIn;
};

} // namespace

Blames::Blames(const MachineCode& code, const Idioms& idioms, const std::function<bool(int branch)>& isOneSided)
    : m_heat(code.operations.size())
{
    const Blamer blamer(code, idioms);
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
