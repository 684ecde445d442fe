#include "core/code/idioms/traps.h"

#include "core/code/flow/callee.h"

namespace asmheat {

std::vector<Trap> findTraps(const InstructionWindow& window)
{
    const MachineCode& code = window.code();
    std::vector<Trap> traps;
    for (const Block& block : code.graph.blocks) {
        const IndexRange range = block.instructions;
        const bool callsForGood = window.operation(range.last()).control == Control::Call && !block.next;
        const bool isCut = range.end == code.compilation.all().end || code.compilation.gapBefore[range.end];
        if (!callsForGood && (!isCut || window.operation(range.last()).control != Control::Next))
            continue;
        // The trap begins after the last call in its block.
        int first = range.last();
        while (first > range.begin && window.operation(first - 1).control == Control::Next)
            --first;
        const auto indices = IndexRange{first, range.end}.indices();
        const auto request = std::ranges::find_if(
            indices, [&](int index) { return code.isa->loadsTrapRequest(code.operations[index]); });
        const std::string_view callee = window.runtimeCallOf(range.last());
        const bool isNamed = callsForGood && isTrapStub(callee);
        if (!isNamed && (request == indices.end() || !callee.empty() || (!callsForGood && *request != range.begin)))
            continue;
        constexpr int actionBits = 3;
        constexpr int reasonMask = 31;
        const int number = request == indices.end()
                               ? 0
                               : static_cast<int>(~window.constantOf(*request).value_or(-1) >> actionBits) & reasonMask;
        traps.push_back({{first, range.end}, number, callsForGood});
    }
    return traps;
}

const Trap* trapAt(std::span<const Trap> traps, int instruction)
{
    const auto found =
        std::ranges::upper_bound(traps, instruction, {}, [](const Trap& trap) { return trap.instructions.end; });
    return found != traps.end() && found->instructions.contains(instruction) ? &*found : nullptr;
}

} // namespace asmheat
