#include "core/findings/rule_context.h"

// An atomic update that the program asks for:
//            lock xadd %r14,0x10(%r12,%rcx,8)    ; AtomicLong::addAndGet
//     30.6%  mov  0x1c(%rbx),%r11d

namespace asmheat {

Findings Atomic::findIn(const RuleContext& context)
{
    return {madeCertain(context.findingAt(Atomic(), context.instructionsFor(Purpose::Atomic)))};
}

} // namespace asmheat
