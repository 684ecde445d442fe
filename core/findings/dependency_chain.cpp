#include "core/code/flow/carried_chain.h"
#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"
#include "core/support/text.h"

// A value that is carried round a loop, so that each step waits for the one before while the processor has room for
// more:
//      5.9%  vaddss 0x10(%r13,%r9,4),%xmm2,%xmm0
//      6.1%  vaddss 0x14(%r13,%r9,4),%xmm0,%xmm2

namespace asmheat {

namespace {

/// As in `a[b[i]]`, where the chain may as well be waiting for memory.
bool loadsIndirectly(const HotLoop& loop)
{
    const InstructionWindow window(loop.profiled->code);
    return std::ranges::any_of(loop.ownInstructions(), [&window](const InstructionRef& instruction) {
        const Operand* memory = window.loads(instruction.index) ? window.memoryOf(instruction.index) : nullptr;
        const auto comesFromArray = [&](std::optional<Register> reg) {
            const auto source = window.sourceOf(instruction.index, reg);
            return source && window.loads(*source) && window.memoryOf(*source)->index;
        };
        return memory && (comesFromArray(memory->base) || comesFromArray(memory->index));
    });
}

} // namespace

Findings DependencyChain::findIn(const RuleContext& context)
{
    constexpr double leastRatio = 1.75;
    constexpr double leastShareOfLoop = 0.6;
    std::vector<InstructionRef> instructions;
    std::optional<DependencyChain> hottest;
    bool isCertain = false;
    for (const HotLoop* loop : context.loops()) {
        const auto chain = carriedChainOf(loop->profiled->code, loop->loop());
        if (!chain || chain->chasesPointers || chain->cycles < leastRatio * chain->issueCycles)
            continue;
        std::vector<InstructionRef> links;
        for (const int index : chain->instructions) {
            if (const InstructionRef instruction{loop->profiled, index};
                context.purposeOf(instruction) == Purpose::Other)
                links.push_back(instruction);
        }
        if (context.percentOn(links) < leastShareOfLoop * context.percent(loop->ownHeat))
            continue;
        std::ranges::copy(links, std::back_inserter(instructions));
        if (hottest)
            continue;
        const bool isFloatingPoint = std::ranges::any_of(links, [](const InstructionRef& link) {
            return classOf(link.semantics()) == OperationClass::FloatArithmetic;
        });
        hottest = {countOf(links), chain->cycles, chain->issueCycles, isFloatingPoint};
        // A step of one cycle that also loads may be waiting for the load.
        const auto loads = std::ranges::count_if(links, [](const InstructionRef& link) {
            return std::ranges::contains(link.semantics().operands, OperandKind::Memory, &Operand::kind);
        });
        isCertain = !chain->isOfOnePath && chain->cycles >= 2.0 * static_cast<double>(loads) && !loadsIndirectly(*loop);
    }
    if (!hottest)
        return {};
    Finding finding = context.findingAt(*hottest, instructions);
    finding.isCertain = isCertain;
    return {finding};
}

} // namespace asmheat
