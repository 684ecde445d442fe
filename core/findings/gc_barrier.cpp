#include "core/findings/rule_context.h"

// What the collector adds to each store of a reference, or with ZGC and Shenandoah to each load:
//      0.4%  mov  %ebp,(%r14)
//      1.9%  xor  %r11,%r10
//      1.4%  shr  $0x16,%r10
//      1.3%  je   <done>

namespace asmheat {

Findings GcBarrier::findIn(const RuleContext& context)
{
    // These instructions are cheap, so a few samples on them may only have skidded there.
    constexpr double certainPercent = 20;
    return {madeCertain(context.findingAt(GcBarrier(), context.instructionsFor(Purpose::Barrier)), certainPercent)};
}

} // namespace asmheat
