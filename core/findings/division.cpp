#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"

// A division, a remainder or a square root, which takes ten to forty cycles. C2 multiplies instead where an integer's
// divisor is a constant:
//            cltd
//     12.0%  idiv %r13d

namespace asmheat {

namespace {

Division::Divisor divisorOf(const InstructionRef& division)
{
    using enum Division::Divisor;
    const InstructionWindow window(division.code());
    const auto& operands = window.semantics(division.index).operands;
    if (operands.empty())
        return Unknown;
    const auto source = operands.back().kind == OperandKind::Register
                            ? window.sourceOf(division.index, operands.back().base)
                            : std::optional(division.index);
    if (!source)
        return Unknown;
    const Operand* memory = window.loads(*source) ? window.memoryOf(*source) : nullptr;
    if (memory ? memory->hasBaseIn(Bank::ProgramCounter)
               : window.is(*source, {"mov", "fmov"}) && window.constantOf(*source))
        return Constant;
    // A field or a copy may hold the same value each time.
    const Register heapBase = division.code().isa->heapBaseRegister().value_or(Register());
    const bool isComputed = memory ? memory->index && !memory->base.value_or(Register()).aliases(heapBase)
                                   : classOf(window.semantics(*source)) != OperationClass::Move;
    const bool isInEachPass = division.isInLoop() && division.code().loopAt(*source) == division.innermostLoop();
    return isComputed && isInEachPass ? Varying : Unknown;
}

} // namespace

Findings Division::findIn(const RuleContext& context)
{
    Finding finding = context.findingAt({}, context.instructionsFor(Purpose::Division));
    if (finding.samples.empty())
        return {};
    const InstructionRef& hottest = finding.placed();
    finding.evidence = Division{classOf(hottest.semantics()), divisorOf(hottest)};
    return {madeCertain(finding)};
}

} // namespace asmheat
