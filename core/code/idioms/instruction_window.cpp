#include "core/code/idioms/instruction_window.h"

namespace asmheat {

InstructionWindow::InstructionWindow(const MachineCode& code)
    : m_code(code)
    , m_window(std::size_t{16} * reach)
{
}

const Operation& InstructionWindow::operation(int index) const
{
    static const Operation none;
    return m_code.compilation.all().contains(index) ? m_code.operations[index] : none;
}

std::optional<int> InstructionWindow::above(int index) const
{
    return index > 0 && below(index - 1) ? std::optional(index - 1) : std::nullopt;
}

std::optional<int> InstructionWindow::below(int index) const
{
    if (index < 0 || index + 1 >= countOf(m_code.operations) || m_code.compilation.gapBefore[index + 1])
        return std::nullopt;
    const Block& block = m_code.graph.blocks[m_code.graph.blockOfInstruction[index]];
    return index < block.instructions.last() || block.next ? std::optional(index + 1) : std::nullopt;
}

std::optional<int> InstructionWindow::findAbove(int index, int steps, const std::function<bool(int)>& matches) const
{
    for (auto at = above(index); at && steps-- > 0; at = above(*at)) {
        if (matches(*at))
            return at;
    }
    return std::nullopt;
}

std::optional<int> InstructionWindow::findBelow(int index, int steps, const std::function<bool(int)>& matches) const
{
    for (auto at = below(index); at && steps-- > 0; at = below(*at)) {
        if (matches(*at))
            return at;
    }
    return std::nullopt;
}

bool InstructionWindow::writes(int index, const Register& reg) const
{
    const Semantics& own = semantics(index);
    return std::ranges::any_of(own.operands | std::views::take(own.writes),
                               [&reg](const Operand& operand) { return operand.base && operand.base->aliases(reg); });
}

bool InstructionWindow::uses(int index, const Register& reg) const
{
    return std::ranges::any_of(semantics(index).operands, [&reg](const Operand& operand) {
        return (operand.base && operand.base->aliases(reg)) || (operand.index && operand.index->aliases(reg));
    });
}

std::optional<int> InstructionWindow::writerOf(int index, std::optional<Register> reg) const
{
    // A call may leave anything in any register.
    const auto isCall = [this](int at) { return operation(at).control == Control::Call; };
    const auto writer =
        reg ? findAbove(index, reach, [&](int at) { return isCall(at) || writes(at, *reg); }) : std::nullopt;
    return writer && !isCall(*writer) ? writer : std::nullopt;
}

std::optional<int> InstructionWindow::sourceOf(int index, std::optional<Register> reg) const
{
    constexpr int mostCopies = 2;
    auto writer = writerOf(index, reg);
    for (int copies = 0; copies < mostCopies && writer && is(*writer, {"mov"}) &&
                         semantics(*writer).operands.back().kind == OperandKind::Register;
         ++copies)
        writer = writerOf(*writer, semantics(*writer).operands.back().base);
    return writer;
}

std::optional<int> InstructionWindow::testOf(int branch) const
{
    if (!semantics(branch).condition)
        return std::nullopt;
    if (!semantics(branch).operands.empty())
        return branch;
    return findAbove(branch, 6, [this](int at) { return !operation(at).isPadding && !semantics(at).keepsFlags; });
}

std::optional<int> InstructionWindow::branchOf(int test) const
{
    const auto branch = findBelow(test, 6, [this](int at) { return operation(at).control != Control::Next; });
    return branch && testOf(*branch) == test ? branch : std::nullopt;
}

const Operand* InstructionWindow::memoryOf(int index) const
{
    const auto& operands = semantics(index).operands;
    const auto found = std::ranges::find(operands, OperandKind::Memory, &Operand::kind);
    return found == operands.end() ? nullptr : &*found;
}

std::optional<std::int64_t> InstructionWindow::constantOf(int index) const
{
    const auto found = std::ranges::find_last(semantics(index).operands, OperandKind::Immediate, &Operand::kind);
    return found.empty() ? std::nullopt : std::optional(found.front().value);
}

bool InstructionWindow::loads(int index) const
{
    return memoryOf(index) != nullptr && !semantics(index).stores && !operation(index).isPadding &&
           !is(index, {"lea", "prfm"}) && !semantics(index).name.starts_with("prefetch");
}

std::optional<std::int64_t> InstructionWindow::threadFieldOf(int index) const
{
    const Operand* memory = memoryOf(index);
    const auto thread = m_code.isa->threadRegister();
    return memory && thread && memory->base && !memory->index && memory->base->aliases(*thread) && !is(index, {"lea"})
               ? std::optional(memory->value)
               : std::nullopt;
}

const InstructionWindow::Entry& InstructionWindow::entryAt(int index) const
{
    static const Entry none;
    if (!m_code.compilation.all().contains(index))
        return none;
    Entry& entry = m_window[index % m_window.size()];
    if (entry.index != index)
        entry = {index, m_code.semanticsAt(index), parseComments(m_code.compilation.instructions[index])};
    return entry;
}

} // namespace asmheat
