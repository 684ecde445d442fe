#include "core/code/flow/carried_chain.h"

#include "core/code/flow/memory_access.h"
#include "core/code/flow/value_flow.h"
#include "core/code/isa/operation_class.h"

namespace asmheat {

// Runs a few passes on a processor without limits, noting when each value is ready. What grows from pass to pass is
// carried round the loop:
//     L1: vaddss 0x10(%r13,%r9,4),%xmm2,%xmm0
//         vaddss 0x14(%r13,%r9,4),%xmm0,%xmm2
//         add    $0x2,%r9d

namespace {

constexpr int simulatedPasses = 8;
constexpr double instructionsPerCycle = 4;
/// From the first-level cache, or from a store just before.
constexpr int loadCycles = 5;

class PassSimulation
{
public:
    void run(const MachineCode::Effect& effect, int pass)
    {
        const auto& [instruction, semantics, sideEffects] = effect;
        const int number = countOf(m_steps);
        Step step{instruction, pass};
        awaitInputs(step, semantics);
        followHeap(step, semantics);
        step.readyAt += latencyOf(semantics);
        m_steps.push_back(step);
        m_values.apply(semantics, sideEffects);
        for (const Operand& operand : semantics.written()) {
            if (operand.base)
                m_producers[Location::of(*operand.base)] = number;
        }
        for (const Register& changed : sideEffects)
            m_producers[Location::of(changed)] = number;
        for (const Operand& operand : semantics.operands) {
            if (const auto slot = stackSlotOf(operand); slot && semantics.stores)
                m_producers[*slot] = number;
        }
        if (!semantics.keepsFlags && !semantics.condition)
            m_producers[flagsLocation] = number;
    }

    /// Goes back from the value that is ready last, until an instruction comes round again.
    CarriedChain chain() const
    {
        std::vector<const Step*> path;
        std::map<int, int> positionOfInstruction;
        std::optional<int> at =
            std::ranges::max(indicesOf(m_steps), {}, [this](int step) { return m_steps[step].readyAt; });
        while (at && positionOfInstruction.try_emplace(m_steps[*at].instruction, countOf(path)).second)
            at = path.emplace_back(&m_steps[*at])->waitsFor;
        if (!at)
            return {};
        const Step& earlier = m_steps[*at];
        const auto circle = std::span(path).subspan(positionOfInstruction[earlier.instruction]);
        CarriedChain chain{.cycles = 1.0 * (circle.front()->readyAt - earlier.readyAt) /
                                     (circle.front()->pass - earlier.pass)};
        for (const Step* step : circle) {
            chain.instructions.push_back(step->instruction);
            chain.chasesPointers = chain.chasesPointers || step->waitsForAddress;
            if (step->waitsForStore)
                chain.throughMemory = m_throughMemory;
        }
        std::ranges::sort(chain.instructions);
        return chain;
    }

private:
    struct Step
    {
        int instruction = 0;
        int pass = 0;
        int readyAt = 0;
        std::optional<int> waitsFor;
        bool waitsForAddress = false;
        bool waitsForStore = false;
    };

    void await(Step& step, const Location& location, int delay, bool isAddress = false) const
    {
        const auto producer = m_producers.find(location);
        if (producer == m_producers.end())
            return;
        if (const int readyAt = m_steps[producer->second].readyAt + delay; readyAt >= step.readyAt)
            step = {step.instruction, step.pass, readyAt, producer->second, isAddress};
    }

    /// A load waits for the last store to the same address, where that is known.
    void followHeap(Step& step, const Semantics& semantics)
    {
        const auto access = memoryAccessOf(semantics, m_values);
        if (!access || access->base.bank == Bank::Stack)
            return;
        if (const auto store = m_stores.find(*access); store != m_stores.end() && readsMemory(semantics)) {
            m_throughMemory.insert({step.instruction, m_steps[store->second].instruction});
            if (const int readyAt = m_steps[store->second].readyAt + loadCycles; readyAt >= step.readyAt)
                step = {step.instruction, step.pass, readyAt, store->second, false, true};
        }
        if (semantics.stores)
            m_stores[*access] = countOf(m_steps);
    }

    void awaitInputs(Step& step, const Semantics& semantics) const
    {
        if (semantics.isConditionalMove || semantics.name.starts_with("set") || semantics.name == "adc")
            await(step, flagsLocation, 0);
        for (const Location& input : unnamedInputsOf(semantics))
            await(step, input, 0);
        for (const Operand& operand : inputsOf(semantics)) {
            const bool loads = operand.kind == OperandKind::Memory && readsMemory(semantics);
            // The sum of a multiplication is needed only in its last cycle.
            const bool isLate =
                (semantics.name == "madd" || semantics.name == "msub") && &operand == &semantics.operands.back();
            const auto lateness = isLate ? 1 - latencyOf(semantics) : 0;
            if (const auto slot = stackSlotOf(operand); slot && loads)
                await(step, *slot, loadCycles);
            for (const auto& reg : {operand.base, operand.index}) {
                if (reg)
                    await(step, Location::of(*reg), loads ? loadCycles : lateness, loads);
            }
        }
    }

    std::vector<Step> m_steps;
    std::map<Location, int> m_producers;
    KnownValues m_values;
    std::map<MemoryAccess, int> m_stores;
    std::set<int> m_throughMemory;
};

/// The blocks from the head back to it, taking the hotter way at each branch. Empty if that does not lead back.
std::vector<int> hottestWayRound(const MachineCode& code, const Loop& loop)
{
    std::vector<int> way;
    for (int block = loop.head; way.size() < loop.blocks.size();) {
        way.push_back(block);
        const auto next = filtered(code.graph.blocks[block].successors(), std::bind_front(&Loop::contains, &loop));
        if (next.empty())
            break;
        block = std::ranges::max(next, {}, [&code](int each) {
            IndexRange instructions = code.graph.blocks[each].instructions;
            // A division's samples land behind it, where C2's way round it joins.
            if (instructions.end < countOf(code.operations) &&
                usesDivider(classOf(code.semanticsAt(instructions.last()))))
                ++instructions.end;
            return code.compilation.heatIn(instructions) / instructions.size();
        });
        if (block == loop.head)
            return way;
    }
    return {};
}

} // namespace

std::optional<CarriedChain> carriedChainOf(const MachineCode& code, const Loop& loop)
{
    if (code.forest.hasInnerLoops(loop) || !code.isPrintedWhole(loop))
        return std::nullopt;
    const std::vector<int> way = hottestWayRound(code, loop);
    const auto calls = [&code](int index) { return code.operations[index].control == Control::Call; };
    const auto pass = std::ranges::any_of(code.instructionsIn(way), calls) ? std::nullopt : code.effectsIn(way);
    if (!pass || pass->empty())
        return std::nullopt;
    PassSimulation simulation;
    for (int number = 0; number < simulatedPasses; ++number) {
        for (const MachineCode::Effect& effect : *pass)
            simulation.run(effect, number);
    }
    CarriedChain chain = simulation.chain();
    chain.issueCycles = std::max(1.0, countOf(*pass) / instructionsPerCycle);
    chain.isOfOnePath = way.size() < loop.blocks.size();
    return chain;
}

} // namespace asmheat
