#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"

// A loop of which much is range, null and type checks, with samples on them. They are cheap one by one, and a sample on
// one may have skidded there, so this is never certain:
//      4.1%  cmp  %esi,%ecx
//      6.3%  jae  <trap>
// A processor that retires a check together with the load before it gives the check few samples. So range checks also
// count in a loop that waits at no instruction, since their number bounds it. Type checks there may be choosing a
// callee.

namespace asmheat {

Findings Checks::findIn(const RuleContext& context)
{
    constexpr double leastShareOfInstructions = 0.25;
    constexpr double leastShareOfLoop = 0.2;
    return {context.findingInLoops([&context](const HotLoop& loop) -> std::optional<Finding> {
        const InstructionWindow window(loop.profiled->code);
        const std::vector<InstructionRef> all = loop.ownInstructions();
        // What loads a length or a class may be the first to touch the object, and wait for memory.
        const auto checks = filtered(all, [&window](const InstructionRef& instruction) {
            const bool touchesHeap =
                window.loads(instruction.index) && !window.memoryOf(instruction.index)->isOnStack();
            return isCheck(instruction.labels()) && !touchesHeap;
        });
        if (countOf(checks) < leastShareOfInstructions * countOf(all))
            return std::nullopt;
        const auto weightOf = [&checks](Idiom idiom) {
            const auto own = filtered(checks, [idiom](const InstructionRef& each) { return each.labels().has(idiom); });
            return std::pair(sumOf(own, &InstructionRef::heat), own.size());
        };
        const Idiom sort = std::ranges::max({Idiom::RangeCheck, Idiom::TypeCheck, Idiom::NullCheck}, {}, weightOf);
        const double much = leastShareOfLoop * context.percent(loop.ownHeat);
        const bool waitsNowhere =
            std::ranges::all_of(all, [&](const InstructionRef& each) { return context.percent(each.heat()) < much; });
        if (context.percentOn(checks) < much && (sort != Idiom::RangeCheck || !waitsNowhere))
            return std::nullopt;
        return Finding{.evidence = Checks{{countOf(checks), countOf(all)}, sort}, .instructions = checks};
    })};
}

} // namespace asmheat
