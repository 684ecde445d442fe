#include "core/findings/rule_context.h"
#include "core/support/text.h"

// A cast or an `instanceof` for an interface, which searches the list of the class's supertypes:
//            mov  0x28(%rsi),%rdi
//     85.6%  repnz scas %es:(%rdi),%rax

namespace asmheat {

Findings SupertypeScan::findIn(const RuleContext& context)
{
    const SampleFilter inStub = samplesWithin(context.profile(), [](const StackEntry& entry) {
        return entry.kind == CodeKind::Stub &&
               containsAny(entry.method.name(), {"subtype_check"_L1, "secondary_supers"_L1});
    });
    return {madeCertain(context.findingAt(SupertypeScan(), context.instructionsFor(Purpose::SupertypeScan), inStub))};
}

} // namespace asmheat
