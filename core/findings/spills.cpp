#include "core/findings/rule_context.h"
#include "core/support/text.h"

// A loop with more live values than the processor has registers, so that much of it is stack traffic:
//            add  0x80(%rsp),%r11
//      6.4%  mov  %r11,(%rsp)
//            xor  (%rsp),%rdx
//      8.0%  mov  %rdx,0x8(%rsp)

namespace asmheat {

Findings Spills::findIn(const RuleContext& context)
{
    constexpr double leastShareOfInstructions = 0.25;
    constexpr double leastShareOfLoop = 0.35;
    constexpr double certainPercent = 40;
    std::vector<InstructionRef> instructions;
    std::optional<std::pair<Spills, const HotLoop*>> hottest;
    for (const HotLoop* loop : context.loops()) {
        const std::vector<InstructionRef> all = loop->ownInstructions();
        // Around a call, values are saved however few they are.
        const bool calls = std::ranges::any_of(all, [&context](const InstructionRef& instruction) {
            return !context.tree().calleesOf(instruction).empty() || !javaCalleeOf(instruction).isEmpty();
        });
        std::vector<InstructionRef> traffic;
        std::ranges::copy_if(all, std::back_inserter(traffic), [&context](const InstructionRef& instruction) {
            const auto isSlot = [](const Operand& operand) {
                return operand.kind == OperandKind::Memory && operand.base && operand.base->bank == Bank::Stack;
            };
            return context.purposeOf(instruction) == Purpose::Other &&
                   (instruction.labels().has(Idiom::Spill) ||
                    std::ranges::any_of(instruction.semantics().operands, isSlot));
        });
        if (calls || countOf(traffic) < leastShareOfInstructions * countOf(all) ||
            context.percentOn(traffic) < leastShareOfLoop * context.percent(loop->ownHeat))
            continue;
        appendTo(instructions, traffic);
        const bool isUnrolled = loop->facts.vectorBits == 0 && loop->facts.elements > 1;
        hottest = hottest.value_or(std::pair(
            Spills{{countOf(traffic), countOf(all)}, isUnrolled ? loop->facts.elements : std::nullopt}, loop));
    }
    if (!hottest)
        return {};
    Finding finding = context.findingInLoop(hottest->first, instructions, *hottest->second);
    finding.isCertain = finding.percent >= certainPercent;
    return {finding};
}

} // namespace asmheat
