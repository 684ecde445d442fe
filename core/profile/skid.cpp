#include "core/profile/skid.h"

#include "core/code/idioms/instruction_window.h"

namespace asmheat {

namespace {

/// Of several ways in, the hottest block's.
std::optional<int> runsBefore(const Code& code, int instruction)
{
    const FlowGraph& graph = code.graph;
    const int own = graph.blockOfInstruction[instruction];
    return instruction > graph.blocks[own].instructions.begin ? instruction - 1 : code.hottestWaysIn()[own];
}

/// The loads that an instruction's inputs come from, through a step or two of arithmetic.
void addLoadsBehind(const Reader& reader, int index, int steps, std::vector<int>& loads)
{
    constexpr int recent = 12;
    if (reader.loads(index)) {
        loads.push_back(index);
        return;
    }
    const Meaning& meaning = reader.meaning(index);
    const bool overwrites = meaning.name.contains("mov") || meaning.operands.size() > 2;
    for (const Operand& operand : meaning.operands | std::views::drop(overwrites ? meaning.writes : 0)) {
        if (const auto writer = reader.writerOf(index, operand.base); writer && steps > 0 && index - *writer <= recent)
            addLoadsBehind(reader, *writer, steps - 1, loads);
    }
}

} // namespace

std::optional<Skid> skidAt(const Code& code, int instruction)
{
    constexpr int mostPadding = 16;
    auto previous = runsBefore(code, instruction);
    for (int steps = 0; previous && code.operations[*previous].isPadding && steps < mostPadding; ++steps)
        previous = runsBefore(code, *previous);
    const Reader reader(code);
    if (!previous || reader.meaning(instruction).name.starts_with("rep "))
        return std::nullopt;

    const std::string& name = reader.meaning(*previous).name;
    const Operation& operation = code.operations[*previous];
    Skid skid{.previous = *previous, .culprits = {*previous}};
    if (name.starts_with("lock ") || name.starts_with("cas") || reader.is(*previous, {"mfence", "dmb", "stlr"}) ||
        (name == "xchg" && reader.memoryOf(*previous) != nullptr)) {
        skid.cause = Skid::Cause::Fence;
    } else if (operation.control == Control::Call) {
        skid.cause = Skid::Cause::Call;
    } else if (name.contains("div") || name.contains("sqrt")) {
        skid.cause = Skid::Cause::Division;
    } else {
        std::vector<int> loads;
        addLoadsBehind(reader, reader.testOf(*previous).value_or(*previous), 2, loads);
        std::ranges::sort(loads);
        loads.erase(std::ranges::unique(loads).begin(), loads.end());
        if (!loads.empty())
            return Skid{Skid::Cause::Load, *previous, loads};
        skid.cause = operation.control == Control::Branch ? Skid::Cause::Branch : Skid::Cause::Previous;
    }
    return skid;
}

} // namespace asmheat
