#include "core/code/idioms/instruction_window.h"
#include "core/findings/survey.h"
#include "core/support/text.h"

// A loop of which much is range, null and type checks, with samples on them. They are cheap one by one, and a sample on
// one may have skidded there, so this is never certain:
//      4.1%  cmp  %esi,%ecx
//      6.3%  jae  <trap>

namespace asmheat {

Findings Checks::findIn(const Survey& survey)
{
    constexpr double leastShareOfInstructions = 0.25;
    constexpr double leastShareOfLoop = 0.2;
    std::vector<Spot> spots;
    std::optional<Checks> hottest;
    for (const HotLoop* loop : survey.loops()) {
        const InstructionWindow window(loop->in->code);
        const std::vector<Spot> all = loop->ownInstructions();
        std::vector<Spot> checks;
        // What loads a length or a class may be the first to touch the object, and wait for memory.
        std::ranges::copy_if(all, std::back_inserter(checks), [&window](const Spot& spot) {
            const bool touchesHeap = window.loads(spot.instruction) &&
                                     window.memoryOf(spot.instruction)->base.value_or(Register()).bank != Bank::Stack;
            return isCheck(spot.in->idioms.of(spot.instruction)) && !touchesHeap;
        });
        if (countOf(checks) < leastShareOfInstructions * countOf(all) ||
            survey.percentOn(checks) < leastShareOfLoop * survey.percent(loop->ownHeat))
            continue;
        std::ranges::copy(checks, std::back_inserter(spots));
        const Idiom sort =
            std::ranges::max({Idiom::RangeCheck, Idiom::TypeCheck, Idiom::NullCheck}, {}, [&checks](Idiom idiom) {
                return std::ranges::count_if(
                    checks, [idiom](const Spot& spot) { return spot.in->idioms.of(spot.instruction).has(idiom); });
            });
        hottest = hottest.value_or(Checks{{countOf(checks), countOf(all)}, sort});
    }
    return hottest ? Findings{survey.findingAt(*hottest, spots)} : Findings();
}

} // namespace asmheat
