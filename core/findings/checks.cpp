#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"
#include "core/support/text.h"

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
    std::vector<InstructionRef> instructions;
    std::optional<std::pair<Checks, const HotLoop*>> hottest;
    for (const HotLoop* loop : context.loops()) {
        const InstructionWindow window(loop->profiled->code);
        const std::vector<InstructionRef> all = loop->ownInstructions();
        std::vector<InstructionRef> checks;
        // What loads a length or a class may be the first to touch the object, and wait for memory.
        std::ranges::copy_if(all, std::back_inserter(checks), [&window](const InstructionRef& instruction) {
            const bool touchesHeap = window.loads(instruction.index) &&
                                     window.memoryOf(instruction.index)->base.value_or(Register()).bank != Bank::Stack;
            return isCheck(instruction.labels()) && !touchesHeap;
        });
        if (countOf(checks) < leastShareOfInstructions * countOf(all))
            continue;
        const Idiom sort =
            std::ranges::max({Idiom::RangeCheck, Idiom::TypeCheck, Idiom::NullCheck}, {}, [&checks](Idiom idiom) {
                auto own = checks |
                           std::views::filter([idiom](const InstructionRef& each) { return each.labels().has(idiom); });
                return std::ranges::fold_left(own | std::views::transform(&InstructionRef::heat), 0.0, std::plus());
            });
        const double much = leastShareOfLoop * context.percent(loop->ownHeat);
        const bool waitsNowhere =
            std::ranges::all_of(all, [&](const InstructionRef& each) { return context.percent(each.heat()) < much; });
        if (context.percentOn(checks) < much && (sort != Idiom::RangeCheck || !waitsNowhere))
            continue;
        appendTo(instructions, checks);
        hottest = hottest.value_or(std::pair(Checks{{countOf(checks), countOf(all)}, sort}, loop));
    }
    return hottest ? Findings{context.findingInLoop(hottest->first, instructions, *hottest->second)} : Findings();
}

} // namespace asmheat
