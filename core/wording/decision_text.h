#pragma once

#include "core/model/log.h"
#include "core/profile/profiled_code.h"

namespace asmheat {

/// `inlined`, `intrinsic` or `not inlined: too big`. `decision` may be null.
QString outcomeText(CallDecision::Outcome outcome, const CallDecision* decision);
/// A plain sentence for the JVM's reason not to inline, with the limit that was hit. Empty for a reason that needs
/// none.
QString explainReason(const CallDecision& decision, const Setup& setup);
/// `Removed by the JIT: a Long in Long.valueOf.` Empty where nothing was.
QString eliminationsText(const CompileRecord& record);
/// All that HotSpot's log says about the bytecode that an instruction is from, a sentence or two for each fact.
QStringList decisionsText(const ForkRef& fork, const InstructionRef& instruction);

} // namespace asmheat
