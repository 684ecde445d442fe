#include "core/findings/survey.h"
#include "core/support/text.h"

// An atomic update that the program asks for:
//            lock xadd %r14,0x10(%r12,%rcx,8)    ; AtomicLong::addAndGet
//     30.6%  mov  0x1c(%rbx),%r11d

namespace asmheat {

Findings Atomic::findIn(const Survey& survey)
{
    Finding finding = survey.findingAt(Atomic(), survey.spotsOf(Work::Atomic));
    finding.isCertain = true;
    return {finding};
}

} // namespace asmheat
