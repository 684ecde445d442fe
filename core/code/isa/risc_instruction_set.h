#pragma once

#include "core/code/isa/instruction_set.h"

#include <QStringView>

namespace asmheat {

/// All that sets one load/store instruction set apart from another, as far as asmheat goes.
struct PlainSetRules
{
    QStringView name;
    /// What begins the disassembler's aside.
    std::string_view asideMark;
    std::optional<Register> (*registerNamed)(std::string_view word);
    /// Mnemonics that tell it from the sets which name their registers alike.
    std::span<const std::string_view> typical;
    Control (*controlOf)(const Operation& operation);
    /// The conditions of its branches, as `conditionAmong` takes them.
    std::span<const std::string_view> branches;
    /// How its stores' mnemonics begin.
    std::span<const std::string_view> stores;
    std::span<const std::string_view> paddings;
};

/// An instruction set whose branches name their target last, by address or by displacement.
class RiscInstructionSet final : public InstructionSet
{
public:
    explicit RiscInstructionSet(const PlainSetRules& rules)
        : m_rules(rules)
    {
    }

    QString name() const override { return m_rules.name.toString(); }
    std::optional<Register> registerNamed(std::string_view word) const override { return m_rules.registerNamed(word); }
    bool isTypical(const Operation& operation) const override;
    Operation decode(const Instruction& instruction) const override;
    Semantics semanticsOf(const Operation& operation) const override;

private:
    PlainSetRules m_rules;
};

} // namespace asmheat
