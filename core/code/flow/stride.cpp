// Finds the step of a counted loop, here 8, by following values from its head over every path back to it:
//     L1: mov  %r10d,%eax
//         vpaddd 0x10(%rbx,%rax,4),%ymm0,%ymm0
//         lea  0x8(%rax),%r10d
//         cmp  %esi,%r10d
//         jl   L1

#include "core/code/flow/loop_facts.h"
#include "core/code/flow/memory_access.h"

#include <set>

namespace asmheat {

namespace {

/// The work grows faster than the loop. HotSpot unrolls none to this size.
constexpr int mostFollowedInstructions = 4000;

/// The values that the latest comparison read.
using Tested = std::vector<std::optional<KnownValue>>;

/// Whether the block is in an inner loop that shares the head. Its jump to the head then ends no pass of this one.
bool repeatsInnerLoop(const LoopForest& forest, const Loop& loop, int block)
{
    for (auto inner = forest.innermostOfBlock[block]; inner && &forest.loops[*inner] != &loop;
         inner = forest.loops[*inner].parent) {
        if (forest.loops[*inner].contains(loop.head))
            return true;
    }
    return false;
}

class PassAnalysis
{
public:
    PassAnalysis(const MachineCode& code, const Loop& loop)
        : m_code(code)
        , m_loop(loop)
    {
    }

    void addTo(LoopFacts& facts) &&
    {
        for (const int& block : m_loop.blocks) {
            auto effects = m_code.effectsIn({&block, 1});
            if (!effects)
                return;
            m_effects[block] = std::move(*effects);
        }
        followValues();
        inspectBlocks();
        // Of two counters that move differently, neither is the loop's.
        if (m_exitSteps.size() != 1)
            return;
        const std::int64_t step = *m_exitSteps.begin();
        facts.step = step;
        if (!m_code.forest.hasInnerLoops(m_loop) && coversElements(step))
            facts.elements = std::abs(step);
    }

private:
    void followValues()
    {
        m_atStart[m_loop.head] = {};
        for (std::set pending{m_loop.head}; !pending.empty();) {
            const int block = pending.extract(pending.begin()).value();
            KnownValues values = m_atStart[block];
            for (const MachineCode::Effect& effect : m_effects[block])
                values.apply(effect.semantics, effect.sideEffects);
            for (const int next : m_code.graph.blocks[block].successors()) {
                if (next == m_loop.head && !repeatsInnerLoop(m_code.forest, m_loop, block)) {
                    (m_atEnd ? *m_atEnd : m_atEnd.emplace(values)).join(values);
                } else if (m_loop.contains(next)) {
                    if (const auto [known, isNew] = m_atStart.try_emplace(next, values);
                        isNew || known->second.join(values))
                        pending.insert(next);
                }
            }
        }
    }

    /// What a pass adds to the location.
    std::optional<std::int64_t> stepAt(const Location& location) const
    {
        const auto value = m_atEnd ? m_atEnd->at(location) : std::nullopt;
        return value && value->origin == location ? std::optional(value->offset) : std::nullopt;
    }

    /// C1 counts a branch in blocks between the comparison and the jump, so a comparison is followed forwards.
    void inspectBlocks()
    {
        std::map<int, Tested> testedAtStart{{m_loop.head, Tested()}};
        for (const int block : m_loop.blocks) {
            for (const int next : m_code.graph.blocks[block].successors()) {
                if (next <= block)
                    testedAtStart.try_emplace(next);
            }
        }
        for (const auto& [block, values] : m_atStart) {
            const Tested tested = inspectBlock(block, values, testedAtStart[block]);
            for (const int next : m_code.graph.blocks[block].successors()) {
                if (Tested& known = testedAtStart.try_emplace(next, tested).first->second; known != tested)
                    known.clear();
            }
        }
    }

    Tested inspectBlock(int block, KnownValues values, Tested tested)
    {
        for (const auto& [instruction, semantics, sideEffects] : m_effects[block]) {
            if (semantics.condition) {
                if (semantics.condition->isSignedOrder() && m_loop.canBeLeftAt(m_code.graph.blocks[block]))
                    addExitTest(tested);
                break;
            }
            // Unscaled, the counter may count bytes of wider elements.
            if (const auto access = memoryAccessOf(semantics, values);
                access && access->index && (access->scale > 1 || access->bytes == 1))
                m_accesses.push_back(*access);
            values.apply(semantics, sideEffects);
            if (semantics.keepsFlags)
                continue;
            // `dec %ecx` tests its result.
            tested.clear();
            const bool compares = semantics.name == "cmp" || semantics.name == "test";
            for (const Operand& operand : semantics.operands | std::views::take(compares ? 2 : semantics.writes))
                tested.push_back(values.at(operand));
        }
        return tested;
    }

    void addExitTest(const Tested& tested)
    {
        for (const auto& value : tested) {
            if (const std::int64_t step = value ? stepAt(value->origin).value_or(0) : 0; step != 0)
                m_exitSteps.insert(step);
        }
    }

    /// Whether the accesses to some array lie side by side, and fill just the stretch that the counter moves over.
    bool coversElements(std::int64_t step) const
    {
        std::map<std::tuple<Location, int, int>, std::set<std::int64_t>> offsetsByArray;
        for (const MemoryAccess& access : m_accesses) {
            if (stepAt(access.base) == 0 && stepAt(access.index.value_or(Location())) == step)
                offsetsByArray[{access.base, access.scale, std::max(access.scale, access.bytes)}].insert(access.offset);
        }
        return std::ranges::any_of(offsetsByArray, [step](const auto& entry) {
            const auto& [key, offsets] = entry;
            const std::int64_t bytes = std::get<2>(key);
            const std::int64_t stretch = std::abs(step) * std::get<1>(key);
            return countOf(offsets) * bytes == stretch && *offsets.rbegin() + bytes - *offsets.begin() == stretch;
        });
    }

    const MachineCode& m_code;
    const Loop& m_loop;
    std::map<int, std::vector<MachineCode::Effect>> m_effects;
    /// By block. All values are in terms of those at the head.
    std::map<int, KnownValues> m_atStart;
    /// Back at the head.
    std::optional<KnownValues> m_atEnd;
    std::set<std::int64_t> m_exitSteps;
    std::vector<MemoryAccess> m_accesses;
};

} // namespace

void addStride(LoopFacts& facts, const MachineCode& code, const Loop& loop)
{
    if (loop.instructionCount <= mostFollowedInstructions && code.isPrintedWhole(loop))
        PassAnalysis(code, loop).addTo(facts);
}

} // namespace asmheat
