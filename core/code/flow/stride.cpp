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

struct PassAnalysis
{
    const MachineCode& code;
    const Loop& loop;
    std::map<int, std::vector<MachineCode::Effect>> effectsOfBlock;
    /// By block. All values are in terms of those at the head.
    std::map<int, KnownValues> atStart;
    /// Back at the head.
    std::optional<KnownValues> atEnd;
    std::set<std::int64_t> exitSteps;
    std::vector<MemoryAccess> accesses;

    void addTo(LoopFacts& facts) &&
    {
        for (const int& block : loop.blocks) {
            auto effects = code.effectsIn({&block, 1});
            if (!effects)
                return;
            effectsOfBlock[block] = std::move(*effects);
        }
        followValues();
        inspectBlocks();
        // Of two counters that move differently, neither is the loop's.
        if (exitSteps.size() != 1)
            return;
        const std::int64_t step = *exitSteps.begin();
        facts.step = step;
        if (!code.forest.hasInnerLoops(loop) && coversElements(step))
            facts.elements = std::abs(step);
    }

    void followValues()
    {
        atStart[loop.head] = {};
        for (std::set pending{loop.head}; !pending.empty();) {
            const int block = pending.extract(pending.begin()).value();
            KnownValues values = atStart[block];
            for (const MachineCode::Effect& effect : effectsOfBlock[block])
                values.apply(effect.semantics, effect.sideEffects);
            for (const int next : code.graph.blocks[block].successors()) {
                if (next == loop.head && !repeatsInnerLoop(code.forest, loop, block)) {
                    (atEnd ? *atEnd : atEnd.emplace(values)).join(values);
                } else if (loop.contains(next)) {
                    if (const auto [known, isNew] = atStart.try_emplace(next, values);
                        isNew || known->second.join(values))
                        pending.insert(next);
                }
            }
        }
    }

    /// What a pass adds to the location.
    std::optional<std::int64_t> stepAt(const Location& location) const
    {
        const auto value = atEnd ? atEnd->at(location) : std::nullopt;
        return value && value->origin == location ? std::optional(value->offset) : std::nullopt;
    }

    /// C1 counts a branch in blocks between the comparison and the jump, so a comparison is followed forwards.
    void inspectBlocks()
    {
        std::map<int, Tested> testedAtStart{{loop.head, Tested()}};
        for (const int block : loop.blocks) {
            for (const int next : code.graph.blocks[block].successors()) {
                if (next <= block)
                    testedAtStart.try_emplace(next);
            }
        }
        for (const auto& [block, values] : atStart) {
            const Tested tested = inspectBlock(block, values, testedAtStart[block]);
            for (const int next : code.graph.blocks[block].successors()) {
                if (Tested& known = testedAtStart.try_emplace(next, tested).first->second; known != tested)
                    known.clear();
            }
        }
    }

    Tested inspectBlock(int block, KnownValues values, Tested tested)
    {
        for (const auto& [instruction, semantics, sideEffects] : effectsOfBlock[block]) {
            if (semantics.condition) {
                if (semantics.condition->isSignedOrder() && loop.canBeLeftAt(code.graph.blocks[block]))
                    addExitTest(tested);
                break;
            }
            // Unscaled, the counter may count bytes of wider elements.
            if (const auto access = memoryAccessOf(semantics, values);
                access && access->index && (access->scale > 1 || access->bytes == 1))
                accesses.push_back(*access);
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
                exitSteps.insert(step);
        }
    }

    /// Whether the accesses to some array lie side by side, and fill just the stretch that the counter moves over.
    bool coversElements(std::int64_t step) const
    {
        std::map<std::tuple<Location, int, int>, std::set<std::int64_t>> offsetsByArray;
        for (const MemoryAccess& access : accesses) {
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
};

} // namespace

void addStride(LoopFacts& facts, const MachineCode& code, const Loop& loop)
{
    if (loop.instructionCount <= mostFollowedInstructions && code.isPrintedWhole(loop))
        PassAnalysis{code, loop}.addTo(facts);
}

} // namespace asmheat
