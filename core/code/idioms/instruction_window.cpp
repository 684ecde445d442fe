#include "core/code/idioms/instruction_window.h"

namespace asmheat {

Reader::Reader(const Code& code)
    : m_code(code)
    , m_window(std::size_t{16} * reach)
{
}

const Operation& Reader::operation(int index) const
{
    static const Operation none;
    return m_code.compilation.all().contains(index) ? m_code.operations[index] : none;
}

std::optional<int> Reader::above(int index) const
{
    return index > 0 && below(index - 1) ? std::optional(index - 1) : std::nullopt;
}

std::optional<int> Reader::below(int index) const
{
    if (index < 0 || index + 1 >= countOf(m_code.operations) || m_code.compilation.gapBefore[index + 1])
        return std::nullopt;
    const Block& block = m_code.graph.blocks[m_code.graph.blockOfInstruction[index]];
    return index < block.instructions.last() || block.next ? std::optional(index + 1) : std::nullopt;
}

std::optional<int> Reader::findAbove(int index, int steps, const std::function<bool(int)>& matches) const
{
    for (auto at = above(index); at && steps-- > 0; at = above(*at)) {
        if (matches(*at))
            return at;
    }
    return std::nullopt;
}

std::optional<int> Reader::findBelow(int index, int steps, const std::function<bool(int)>& matches) const
{
    for (auto at = below(index); at && steps-- > 0; at = below(*at)) {
        if (matches(*at))
            return at;
    }
    return std::nullopt;
}

bool Reader::writes(int index, const Register& reg) const
{
    const Meaning& own = meaning(index);
    return std::ranges::any_of(own.operands | std::views::take(own.writes),
                               [&reg](const Operand& operand) { return operand.base && operand.base->aliases(reg); });
}

bool Reader::uses(int index, const Register& reg) const
{
    return std::ranges::any_of(meaning(index).operands, [&reg](const Operand& operand) {
        return (operand.base && operand.base->aliases(reg)) || (operand.index && operand.index->aliases(reg));
    });
}

std::optional<int> Reader::writerOf(int index, std::optional<Register> reg) const
{
    // A call may leave anything in any register.
    const auto isCall = [this](int at) { return operation(at).control == Control::Call; };
    const auto writer =
        reg ? findAbove(index, reach, [&](int at) { return isCall(at) || writes(at, *reg); }) : std::nullopt;
    return writer && !isCall(*writer) ? writer : std::nullopt;
}

std::optional<int> Reader::sourceOf(int index, std::optional<Register> reg) const
{
    constexpr int mostCopies = 2;
    auto writer = writerOf(index, reg);
    for (int copies = 0; copies < mostCopies && writer && is(*writer, {"mov"}) &&
                         meaning(*writer).operands.back().kind == OperandKind::Register;
         ++copies)
        writer = writerOf(*writer, meaning(*writer).operands.back().base);
    return writer;
}

std::optional<int> Reader::testOf(int branch) const
{
    if (!meaning(branch).condition)
        return std::nullopt;
    if (!meaning(branch).operands.empty())
        return branch;
    const auto keepsFlags = [this](int at) {
        const std::string& name = meaning(at).name;
        return operation(at).isPadding || name.contains("mov") || name == "lea" || name.starts_with("ld") ||
               name.starts_with("st");
    };
    return findAbove(branch, 6, std::not_fn(keepsFlags));
}

std::optional<int> Reader::branchOf(int test) const
{
    const auto branch = findBelow(test, 6, [this](int at) { return operation(at).control != Control::Next; });
    return branch && testOf(*branch) == test ? branch : std::nullopt;
}

const Operand* Reader::memoryOf(int index) const
{
    const auto& operands = meaning(index).operands;
    const auto found = std::ranges::find(operands, OperandKind::Memory, &Operand::kind);
    return found == operands.end() ? nullptr : &*found;
}

std::optional<std::int64_t> Reader::constantOf(int index) const
{
    const auto found = std::ranges::find_last(meaning(index).operands, OperandKind::Immediate, &Operand::kind);
    return found.empty() ? std::nullopt : std::optional(found.front().value);
}

bool Reader::loads(int index) const
{
    return memoryOf(index) != nullptr && !meaning(index).stores && !operation(index).isPadding &&
           !is(index, {"lea", "prfm"}) && !meaning(index).name.starts_with("prefetch");
}

std::optional<std::int64_t> Reader::threadFieldOf(int index) const
{
    const Operand* memory = memoryOf(index);
    const auto thread = m_code.isa->threadRegister();
    return memory && thread && memory->base && !memory->index && memory->base->aliases(*thread) && !is(index, {"lea"})
               ? std::optional(memory->value)
               : std::nullopt;
}

const Reader::Entry& Reader::entryAt(int index) const
{
    static const Entry none;
    if (!m_code.compilation.all().contains(index))
        return none;
    Entry& entry = m_window[index % m_window.size()];
    if (entry.index != index)
        entry = {index, m_code.isa->meaningOf(m_code.operations[index]),
                 parseComments(m_code.compilation.instructions[index])};
    return entry;
}

} // namespace asmheat
