#include "core/code/flow/carried_chain.h"
#include "core/findings/rule_context.h"
#include "core/support/text.h"

// Loads whose address comes from the pass before, so that no two can overlap. Only a hardware counter could prove that
// they miss the cache:
//            mov  0x38(%r12,%r14,8),%r8d     ; node = node.next
//     13.0%  mov  0x38(%r12,%r8,8),%r11d
//     12.1%  mov  0x38(%r12,%r11,8),%ecx

namespace asmheat {

namespace {

using Registers = std::set<std::pair<Bank, int>>;

std::vector<InstructionRef> loadsThrough(const Registers& addresses, const HotLoop& loop)
{
    const auto isChased = [&addresses](std::optional<Register> reg) {
        return reg && addresses.contains({reg->bank, reg->number});
    };
    std::vector<InstructionRef> loads = loop.ownInstructions();
    std::erase_if(loads, [&](const InstructionRef& instruction) {
        const Semantics own = instruction.semantics();
        return own.stores || own.name == "lea" || std::ranges::none_of(own.operands, [&](const Operand& operand) {
                   return operand.kind == OperandKind::Memory && (isChased(operand.base) || isChased(operand.index));
               });
    });
    return loads;
}

} // namespace

Findings MemoryWait::findIn(const RuleContext& context)
{
    constexpr double leastShareOfLoop = 0.5;
    std::vector<InstructionRef> instructions;
    for (const HotLoop* loop : context.loops()) {
        const auto chain = carriedChainOf(loop->profiled->code, loop->loop());
        if (!chain || !chain->chasesPointers)
            continue;
        // The first load from an object waits for it, whichever of its fields the chain goes on through.
        Registers addresses;
        for (const int instruction : chain->instructions) {
            const Semantics link = InstructionRef(loop->profiled, instruction).semantics();
            if (link.writes > 0)
                addresses.emplace(link.operands.front().base->bank, link.operands.front().base->number);
        }
        // So does a load from what the object points to, such as the item of a list's node.
        for (const InstructionRef& load : loadsThrough(addresses, *loop)) {
            if (const Semantics own = load.semantics(); own.writes > 0 && own.operands.front().base)
                addresses.emplace(own.operands.front().base->bank, own.operands.front().base->number);
        }
        const std::vector<InstructionRef> loads = loadsThrough(addresses, *loop);
        if (context.percentOn(loads) >= leastShareOfLoop * context.percent(loop->ownHeat))
            std::ranges::copy(loads, std::back_inserter(instructions));
    }
    return {context.findingAt(MemoryWait(), instructions)};
}

} // namespace asmheat
