#include "core/code/idioms/instruction_window.h"
#include "core/findings/survey.h"
#include "core/support/text.h"

// A division or a remainder, which takes ten to forty cycles. C2 multiplies instead where an integer's divisor is a
// constant:
//            cltd
//     12.0%  idiv %r13d

namespace asmheat {

namespace {

bool dividesByConstant(const Spot& division)
{
    const InstructionWindow window(division.in->code);
    const auto& operands = window.semantics(division.instruction).operands;
    if (operands.empty())
        return false;
    const auto source = operands.back().kind == OperandKind::Register
                            ? window.sourceOf(division.instruction, operands.back().base)
                            : std::optional(division.instruction);
    const Operand* memory = source ? window.memoryOf(*source) : nullptr;
    return memory ? memory->base.value_or(Register()).bank == Bank::ProgramCounter
                  : source && window.is(*source, {"mov", "fmov"}) && window.constantOf(*source);
}

} // namespace

Findings Division::findIn(const Survey& survey)
{
    Finding finding = survey.findingAt({}, survey.spotsOf(Work::Division));
    if (finding.spots.empty())
        return {};
    const Spot& hottest = finding.sites.front().spot;
    finding.evidence = Division{semanticsAt(hottest).name.ends_with("div") && semanticsAt(hottest).name != "fdiv",
                                dividesByConstant(hottest)};
    finding.isCertain = true;
    return {finding};
}

} // namespace asmheat
