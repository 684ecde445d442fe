#include "core/findings/rule_context.h"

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
    const auto spillsIn = [&context](const HotLoop& loop) -> std::optional<Finding> {
        const std::vector<InstructionRef> all = loop.ownInstructions();
        // Around a call, values are saved however few they are.
        const bool calls = std::ranges::any_of(all, [&context](const InstructionRef& instruction) {
            return !context.tree().calleesOf(instruction).empty() || !javaCalleeOf(instruction).isEmpty();
        });
        const auto traffic = filtered(all, [&context](const InstructionRef& instruction) {
            return context.purposeOf(instruction) == Purpose::Other &&
                   (instruction.labels().has(Idiom::Spill) ||
                    std::ranges::any_of(instruction.semantics().operands, &Operand::isOnStack));
        });
        if (calls || countOf(traffic) < leastShareOfInstructions * countOf(all) ||
            context.percentOn(traffic) < leastShareOfLoop * context.percent(loop.ownHeat))
            return std::nullopt;
        const bool isUnrolled = loop.facts.vectorBits == 0 && loop.facts.elements > 1;
        const Spills found{{countOf(traffic), countOf(all)}, isUnrolled ? loop.facts.elements : std::nullopt};
        return Finding{.evidence = found, .instructions = traffic};
    };
    return {madeCertain(context.findingInLoops(spillsIn), certainPercent)};
}

} // namespace asmheat
