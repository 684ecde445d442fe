#include "core/code/isa/risc_instruction_set.h"

#include "core/support/scan.h"

namespace asmheat {

bool RiscInstructionSet::isTypical(const Operation& operation) const
{
    return isOneOf(operation.mnemonic, m_rules.typical);
}

Operation RiscInstructionSet::decode(const Instruction& instruction) const
{
    Operation operation = splitOperation(instruction.text, m_rules.asideMark);
    operation.control = m_rules.controlOf(operation);
    operation.isPadding = isOneOf(operation.mnemonic, m_rules.paddings);
    if ((!operation.isJump() && operation.control != Control::Call) || operation.operands.contains('('))
        return operation;

    // No displacement of a branch is larger, and no JVM puts its code this low.
    constexpr Address reach = Address{1} << 24;
    const std::string_view last = trimmedLeft(operation.operands.substr(operation.operands.rfind(',') + 1));
    std::string_view words = last;
    if (const auto value = numberValue(takeLastWord(words))) {
        operation.target =
            *value + reach <= 2 * reach && instruction.address > 2 * reach ? instruction.address + *value : *value;
        operation.targetText = last;
    }
    return operation;
}

Semantics RiscInstructionSet::semanticsOf(const Operation& operation) const
{
    Semantics semantics{.name = std::string(operation.mnemonic),
                        .operands = plainOperandsOf(operation),
                        .stores = startsWithOneOf(operation.mnemonic, m_rules.stores)};
    semantics.condition =
        conditionAmong(m_rules.branches, operation.mnemonic.substr(0, operation.mnemonic.find_first_of("+-")));
    if (semantics.condition)
        semantics.name = "b";
    semantics.keepsFlags = semantics.stores || semantics.name.starts_with("ld") || semantics.name.starts_with("mov");
    const bool writes = operation.control == Control::Next && !semantics.stores && !semantics.name.starts_with("cmp");
    semantics.writes =
        writes && !semantics.operands.empty() && semantics.operands.front().kind == OperandKind::Register ? 1 : 0;
    return semantics;
}

} // namespace asmheat
