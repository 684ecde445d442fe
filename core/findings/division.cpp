#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"
#include "core/support/text.h"

// A division, a remainder or a square root, which takes ten to forty cycles. C2 multiplies instead where an integer's
// divisor is a constant:
//            cltd
//     12.0%  idiv %r13d

namespace asmheat {

namespace {

bool dividesByConstant(const InstructionRef& division)
{
    const InstructionWindow window(division.code());
    const auto& operands = window.semantics(division.index).operands;
    if (operands.empty())
        return false;
    const auto source = operands.back().kind == OperandKind::Register
                            ? window.sourceOf(division.index, operands.back().base)
                            : std::optional(division.index);
    const Operand* memory = source ? window.memoryOf(*source) : nullptr;
    return memory ? memory->base.value_or(Register()).bank == Bank::ProgramCounter
                  : source && window.is(*source, {"mov", "fmov"}) && window.constantOf(*source);
}

} // namespace

Findings Division::findIn(const RuleContext& context)
{
    Finding finding = context.findingAt({}, context.instructionsFor(Purpose::Division));
    if (finding.instructions.empty())
        return {};
    const InstructionRef& hottest = *finding.sites.front().instruction;
    finding.evidence = Division{classOf(hottest.semantics()), dividesByConstant(hottest)};
    finding.isCertain = true;
    return {finding};
}

} // namespace asmheat
