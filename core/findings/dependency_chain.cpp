#include "core/code/flow/carried_chain.h"
#include "core/code/idioms/instruction_window.h"
#include "core/findings/survey.h"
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
    const InstructionWindow window(loop.in->code);
    return std::ranges::any_of(loop.ownInstructions(), [&window](const Spot& spot) {
        const Operand* memory = window.loads(spot.instruction) ? window.memoryOf(spot.instruction) : nullptr;
        const auto comesFromArray = [&](std::optional<Register> reg) {
            const auto source = window.sourceOf(spot.instruction, reg);
            return source && window.loads(*source) && window.memoryOf(*source)->index;
        };
        return memory && (comesFromArray(memory->base) || comesFromArray(memory->index));
    });
}

} // namespace

Findings DependencyChain::findIn(const Survey& survey)
{
    constexpr double leastRatio = 1.75;
    constexpr double leastShareOfLoop = 0.6;
    std::vector<Spot> spots;
    std::optional<DependencyChain> hottest;
    bool isCertain = false;
    for (const HotLoop* loop : survey.loops()) {
        const auto chain = carriedChainOf(loop->in->code, loop->loop());
        if (!chain || chain->chasesPointers || chain->cycles < leastRatio * chain->issueCycles)
            continue;
        std::vector<Spot> links;
        for (const int instruction : chain->instructions) {
            if (const Spot spot{loop->in, instruction}; survey.workAt(spot) == Work::Other)
                links.push_back(spot);
        }
        if (survey.percentOn(links) < leastShareOfLoop * survey.percent(loop->ownHeat))
            continue;
        std::ranges::copy(links, std::back_inserter(spots));
        if (hottest)
            continue;
        const bool isFloatingPoint = std::ranges::any_of(links, [](const Spot& link) {
            const std::string name = semanticsAt(link).name;
            return (name.starts_with('f') && name != "fmov") ||
                   (!name.contains("mov") && !name.starts_with("vp") &&
                    (name.ends_with("ss") || name.ends_with("sd") || name.ends_with("ps") || name.ends_with("pd")));
        });
        hottest = {countOf(links), chain->cycles, chain->issueCycles, isFloatingPoint};
        // A step of one cycle that also loads may be waiting for the load.
        const auto loads = std::ranges::count_if(links, [](const Spot& link) {
            return std::ranges::contains(semanticsAt(link).operands, OperandKind::Memory, &Operand::kind);
        });
        isCertain = !chain->isOfOnePath && chain->cycles >= 2.0 * static_cast<double>(loads) && !loadsIndirectly(*loop);
    }
    if (!hottest)
        return {};
    Finding finding = survey.findingAt(*hottest, spots);
    finding.isCertain = isCertain;
    return {finding};
}

} // namespace asmheat
