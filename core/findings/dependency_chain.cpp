#include "core/code/flow/carried_chain.h"
#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"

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
            return source && window.loadsIndexed(*source);
        };
        return memory && (comesFromArray(memory->base) || comesFromArray(memory->index));
    });
}

DependencyChain::Sort sortOfChain(const CarriedChain& chain, const ProfiledCode& profiled)
{
    using enum DependencyChain::Sort;
    static constexpr std::array<std::string_view, 7> associative{"add", "mul", "min", "max", "or", "and", "fma"};
    std::set<std::string> names;
    bool isOfFloats = false;
    bool feedsItself = false;
    for (const int index : chain.instructions) {
        const Semantics link = InstructionRef(&profiled, index).semantics();
        if (classOf(link) != OperationClass::Move && !link.name.starts_with("ld") && !link.stores)
            names.insert(link.name);
        isOfFloats = isOfFloats || classOf(link) == OperationClass::FloatArithmetic;
        // As in `x * x`, or in `x * a + b`, where the carried value is a factor.
        const auto& operands = link.operands;
        feedsItself = feedsItself ||
                      (operands.size() > 1 && operands.back().text == operands[operands.size() - 2].text) ||
                      link.name.contains("213") || link.name.contains("132");
    }
    if (!chain.throughMemory.empty())
        return ThroughMemory;
    const bool isSum =
        names.size() == 1 && !feedsItself &&
        std::ranges::any_of(associative, [&names](std::string_view part) { return names.begin()->contains(part); });
    if (!isSum)
        return Recurrence;
    return isOfFloats ? FloatSum : IntegerSum;
}

} // namespace

Findings DependencyChain::findIn(const RuleContext& context)
{
    constexpr double leastRatio = 1.75;
    constexpr double leastShareOfLoop = 0.6;
    return {context.findingInLoops([&context](const HotLoop& loop) -> std::optional<Finding> {
        const auto chain = carriedChainOf(loop.profiled->code, loop.loop());
        if (!chain || chain->chasesPointers || chain->cycles < leastRatio * chain->issueCycles)
            return std::nullopt;
        std::vector<InstructionRef> links;
        std::set<int> carrying = chain->throughMemory;
        carrying.insert(chain->instructions.begin(), chain->instructions.end());
        for (const int index : carrying) {
            if (const InstructionRef instruction{loop.profiled, index};
                context.purposeOf(instruction) == Purpose::Other)
                links.push_back(instruction);
        }
        if (context.percentOn(links) < leastShareOfLoop * context.percent(loop.ownHeat))
            return std::nullopt;
        // A step of one cycle that also loads may be waiting for the load.
        const auto loads = std::ranges::count_if(
            links, [](const InstructionRef& link) { return link.semantics().first(OperandKind::Memory) != nullptr; });
        return Finding{.evidence = DependencyChain{countOf(chain->instructions), chain->cycles, chain->issueCycles,
                                                   sortOfChain(*chain, *loop.profiled)},
                       // Some processors hand a stored value on at no cost.
                       .isCertain = !chain->isOfOnePath && chain->throughMemory.empty() &&
                                    chain->cycles >= 2.0 * static_cast<double>(loads) && !loadsIndirectly(loop),
                       .instructions = links};
    })};
}

} // namespace asmheat
