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
    return !m_code.graph.endsBlock(index) || m_code.graph.blockAt(index).next ? std::optional(index + 1) : std::nullopt;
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
    return std::ranges::any_of(semantics(index).written(), [&reg](const Operand& each) { return each.hasBase(reg); });
}

bool InstructionWindow::uses(int index, const Register& reg) const
{
    return std::ranges::any_of(semantics(index).operands,
                               [&reg](const Operand& each) { return each.hasBase(reg) || each.hasIndex(reg); });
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
    const bool isField =
        memory != nullptr && thread && memory->hasBase(*thread) && !memory->index && !is(index, {"lea"});
    return isField ? std::optional(memory->value) : std::nullopt;
}

/// A stub that is far away is called through a register:
///     movabs $0x7fb237d1e400,%r10
///     call   *%r10
std::optional<Address> InstructionWindow::targetOfCall(int call) const
{
    const auto& operands = semantics(call).operands;
    if (operation(call).target || operands.empty())
        return operation(call).target;
    const auto writer = writerOf(call, operands.front().base);
    return writer && is(*writer, {"mov"}) ? constantOf(*writer) : std::nullopt;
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
