#include "core/code/isa/risc_instruction_set.h"

#include "core/support/scan.h"

namespace asmheat {

bool PlainSet::isTypical(const Operation& operation) const
{
    return isOneOf(operation.mnemonic, m_rules.typical);
}

Operation PlainSet::decode(const Instruction& instruction) const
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

Meaning PlainSet::meaningOf(const Operation& operation) const
{
    std::string_view text = operation.operands;
    text.remove_suffix(operation.targetText.size());
    Meaning meaning{.name = std::string(operation.mnemonic),
                    .stores = startsWithOneOf(operation.mnemonic, m_rules.stores)};
    meaning.condition =
        conditionAmong(m_rules.branches, operation.mnemonic.substr(0, operation.mnemonic.find_first_of("+-")));
    if (meaning.condition)
        meaning.name = "b";
    for (const std::string_view part : splitOperands(trimmedRight(text)))
        meaning.operands.push_back(plainOperand(part));
    const bool writes = operation.control == Control::Next && !meaning.stores && !meaning.name.starts_with("cmp");
    meaning.writes =
        writes && !meaning.operands.empty() && meaning.operands.front().kind == OperandKind::Register ? 1 : 0;
    return meaning;
}

std::optional<Register> numberedIn(Bank bank, std::string_view word, std::string_view prefix, int limit, int bits)
{
    if (!isNumbered(word, prefix, limit))
        return std::nullopt;
    return Register{bank, leadingInteger(word.substr(prefix.size())).value_or(0), bits};
}

} // namespace asmheat
