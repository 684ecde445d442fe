#include "core/findings/rule_context.h"

// A memory barrier, as after the write of a volatile field:
//            mov  %r10d,0xc(%rsi)
//            lock addl $0x0,-0x40(%rsp)
//     81.2%  inc  %r11d

namespace asmheat {

Findings Fence::findIn(const RuleContext& context)
{
    Finding finding = context.findingAt(Fence(), context.instructionsFor(Purpose::Fence));
    if (finding.samples.empty())
        return {};
    finding.evidence = Fence{fenceKindOf(finding.placed().semantics()).value_or(FenceKind::AllBeforeAll)};
    return {madeCertain(finding)};
}

} // namespace asmheat
