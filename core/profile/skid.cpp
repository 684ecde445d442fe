#include "core/profile/skid.h"

#include "core/code/idioms/fences.h"
#include "core/code/idioms/instruction_window.h"

namespace asmheat {

namespace {

/// Of several ways in, the hottest block's.
std::optional<int> runsBefore(const MachineCode& code, int instruction)
{
    const FlowGraph& graph = code.graph;
    const int own = graph.blockOfInstruction[instruction];
    return instruction > graph.blocks[own].instructions.begin ? instruction - 1 : code.hottestWaysIn()[own];
}

/// The loads that an instruction's inputs come from, through a step or two of arithmetic.
void addLoadsBehind(const InstructionWindow& window, int index, int steps, std::vector<int>& loads)
{
    constexpr int recent = 12;
    if (window.loads(index)) {
        loads.push_back(index);
        return;
    }
    const Semantics& semantics = window.semantics(index);
    const bool overwrites = semantics.name.contains("mov") || semantics.operands.size() > 2;
    for (const Operand& operand : semantics.operands | std::views::drop(overwrites ? semantics.writes : 0)) {
        if (const auto writer = window.writerOf(index, operand.base); writer && steps > 0 && index - *writer <= recent)
            addLoadsBehind(window, *writer, steps - 1, loads);
    }
}

} // namespace

std::optional<Skid> skidAt(const MachineCode& code, int instruction)
{
    constexpr int mostPadding = 16;
    auto previous = runsBefore(code, instruction);
    for (int steps = 0; previous && code.operations[*previous].isPadding && steps < mostPadding; ++steps)
        previous = runsBefore(code, *previous);
    const InstructionWindow window(code);
    if (!previous || window.semantics(instruction).name.starts_with("rep "))
        return std::nullopt;

    const std::string& name = window.semantics(*previous).name;
    const Operation& operation = code.operations[*previous];
    Skid skid{.previous = *previous, .culprits = {*previous}};
    const auto fence = fenceKindOf(window.semantics(*previous));
    if (name.starts_with("lock ") || name.starts_with("cas") || (fence && fence != FenceKind::LoadsBeforeAll) ||
        (name == "xchg" && window.memoryOf(*previous) != nullptr)) {
        skid.cause = Skid::Cause::Fence;
    } else if (operation.control == Control::Call) {
        skid.cause = Skid::Cause::Call;
    } else if (name.contains("div") || name.contains("sqrt")) {
        skid.cause = Skid::Cause::Division;
    } else {
        std::vector<int> loads;
        addLoadsBehind(window, window.testOf(*previous).value_or(*previous), 2, loads);
        std::ranges::sort(loads);
        loads.erase(std::ranges::unique(loads).begin(), loads.end());
        if (!loads.empty())
            return Skid{Skid::Cause::Load, *previous, loads};
        skid.cause = operation.control == Control::Branch ? Skid::Cause::Branch : Skid::Cause::Previous;
    }
    return skid;
}

} // namespace asmheat
