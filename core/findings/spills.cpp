#include "core/findings/survey.h"
#include "core/support/text.h"

// A loop with more live values than the processor has registers, so that much of it is stack traffic:
//            add  0x80(%rsp),%r11
//      6.4%  mov  %r11,(%rsp)
//            xor  (%rsp),%rdx
//      8.0%  mov  %rdx,0x8(%rsp)

namespace asmheat {

Findings Spills::findIn(const Survey& survey)
{
    constexpr double leastShareOfInstructions = 0.25;
    constexpr double leastShareOfLoop = 0.35;
    constexpr double certainPercent = 40;
    std::vector<Spot> spots;
    std::optional<Spills> hottest;
    for (const HotLoop* loop : survey.loops()) {
        const std::vector<Spot> all = loop->ownInstructions();
        // Around a call, values are saved however few they are.
        const bool calls = std::ranges::any_of(all, [&survey](const Spot& spot) {
            return !survey.tree().calleesOf(spot).empty() || !javaCalleeOf(spot).isEmpty();
        });
        std::vector<Spot> traffic;
        std::ranges::copy_if(all, std::back_inserter(traffic), [&survey](const Spot& spot) {
            const auto isSlot = [](const Operand& operand) {
                return operand.kind == OperandKind::Memory && operand.base && operand.base->bank == Bank::Stack;
            };
            return survey.workAt(spot) == Work::Other && (spot.in->idioms.of(spot.instruction).has(Idiom::Spill) ||
                                                          std::ranges::any_of(semanticsAt(spot).operands, isSlot));
        });
        if (calls || countOf(traffic) < leastShareOfInstructions * countOf(all) ||
            survey.percentOn(traffic) < leastShareOfLoop * survey.percent(loop->ownHeat))
            continue;
        std::ranges::copy(traffic, std::back_inserter(spots));
        const bool isUnrolled = loop->facts.vectorBits == 0 && loop->facts.elements > 1;
        hottest = hottest.value_or(
            Spills{{countOf(traffic), countOf(all)}, isUnrolled ? loop->facts.elements : std::nullopt});
    }
    if (!hottest)
        return {};
    Finding finding = survey.findingAt(*hottest, spots);
    finding.isCertain = finding.percent >= certainPercent;
    return {finding};
}

} // namespace asmheat
