#include "core/profile/blame.h"

#include "core/code/idioms/fences.h"
#include "core/code/idioms/instruction_window.h"
#include "core/support/scan.h"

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
        if (!previous)
            return {Cause::Unknown, sampled};
        if (m_code.operations[*previous].control == Control::Call)
            return {Cause::Call, *previous};
        // A comparison and the branch after it retire as one.
        const int actor = m_window.testOf(*previous) == *previous - 1 ? *previous - 1 : *previous;
        if (m_window.loads(actor) && !m_idioms.of(actor).has(Idiom::SafepointPoll))
            return {Cause::Load, actor};
        return {Cause::Previous, *previous};
    }

    /// After a wrong guess the processor starts again on the other way, so that samples gather at the start of both:
    ///            cmp  $0x80,%edx
    ///      1.1%  jl   L2
    ///            lea  0x1(%rax),%r14d
    ///      6.4%  cmp  %r10d,%eax
    ///        L2: mov  0x14(%rsi,%rbp,4),%edx
    ///     10.4%  cmp  $0x80,%edx
    /// It gives those instructions, or none for a branch that does not look so.
    std::vector<int> victimsOf(int branch) const
    {
        constexpr double leastOfOneWay = 0.15;
        constexpr double leastOverBranch = 4;
        const auto test = m_window.testOf(branch);
        const auto next = m_window.below(branch);
        const auto target = m_code.graph.jumpTarget(branch);
        if (!test || !next || !target || !m_idioms.of(branch).isEmpty())
            return {};
        std::vector<int> victims;
        double all = 0;
        double least = std::numeric_limits<double>::max();
        double unexplained = 0;
        for (const int start : {*next, *target}) {
            double heat = 0;
            for (const int each : firstTwoFrom(start)) {
                victims.push_back(each);
                heat += heatAt(each);
                unexplained += followsCheapWork(each) ? heatAt(each) : 0;
            }
            all += heat;
            least = std::min(least, heat);
        }
        const bool gathers =
            least > 0 && std::min(least, unexplained) >= leastOfOneWay * all && all >= leastOverBranch * heatAt(branch);
        return gathers && readsLoadedValue(*test, 2) ? victims : std::vector<int>();
    }

private:
    double heatAt(int index) const { return m_code.compilation.heat.at(index, 0).value_or(0); }

    /// Of several ways in, the hottest block's. Padding does not count.
    std::optional<int> runsBefore(int instruction) const
    {
        constexpr int mostPadding = 16;
        std::optional<int> at = instruction;
        for (int steps = 0; at && (steps == 0 || m_code.operations[*at].isPadding) && steps <= mostPadding; ++steps) {
            const int block = m_code.graph.blockOfInstruction[*at];
            at = *at > m_code.graph.blocks[block].instructions.begin ? *at - 1 : m_waysIn[block];
        }
        return at;
    }

    std::optional<Cause> slowCauseOf(int index) const
    {
        const Semantics& semantics = m_window.semantics(index);
        const auto fence = fenceKindOf(semantics);
        if (isAtomicUpdate(semantics) || (fence && fence != FenceKind::LoadsBeforeAll))
            return Cause::Ordering;
        return isDivision(semantics) ? std::optional(Cause::Division) : std::nullopt;
    }

    bool followsCheapWork(int sampled) const
    {
        const Blame blame = blameFor(sampled);
        return blame.cause == Cause::Previous && !m_window.semantics(blame.culprit).stores;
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
            return m_window.memoryOf(index)->base.value_or(Register()).bank != Bank::Stack;
        return steps > 0 && std::ranges::any_of(m_window.semantics(index).operands, [&](const Operand& operand) {
                   const auto writer = m_window.writerOf(index, operand.base);
                   return writer && readsLoadedValue(*writer, steps - 1);
               });
    }

    const MachineCode& m_code;
    const Idioms& m_idioms;
    InstructionWindow m_window;
    std::vector<std::optional<int>> m_waysIn;
};

} // namespace

Blames::Blames(const MachineCode& code, const Idioms& idioms, const std::function<bool(int branch)>& isOneSided)
    : m_heat(code.operations.size())
{
    const Blamer blamer(code, idioms);
    const HeatTable& heat = code.compilation.heat;
    for (const int index : indicesOf(code.operations)) {
        if (heat.at(index, 0))
            m_blames[index] = blamer.blameFor(index);
    }
    for (const Block& block : code.graph.blocks) {
        const int branch = block.instructions.last();
        const bool leadsToSamples = block.branches && block.taken && m_blames.upper_bound(branch) != m_blames.end();
        const std::vector<int> victims = leadsToSamples ? blamer.victimsOf(branch) : std::vector<int>();
        if (victims.empty() || isOneSided(branch))
            continue;
        for (const int victim : victims) {
            if (const auto found = m_blames.find(victim); found != m_blames.end() && !found->second.isSure())
                found->second = {Cause::Misprediction, branch};
        }
    }
    for (const auto& [sampled, blame] : m_blames)
        m_heat[blame.culprit] += heat.at(sampled, 0).value_or(0);
}

bool isDivision(const Semantics& semantics)
{
    return semantics.name.contains("div") || semantics.name.contains("sqrt");
}

bool isAtomicUpdate(const Semantics& semantics)
{
    static constexpr std::array<std::string_view, 10> prefixes{"lock ", "cas", "ldadd", "ldset", "ldclr",
                                                               "ldeor", "swp", "stlxr", "stxr",  "ldaxr"};
    const bool touchesMemory = std::ranges::contains(semantics.operands, OperandKind::Memory, &Operand::kind);
    return !fenceKindOf(semantics) &&
           (startsWithOneOf(semantics.name, prefixes) || (semantics.name == "xchg" && touchesMemory));
}

} // namespace asmheat
