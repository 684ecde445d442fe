#pragma once

#include "core/profile/attribution/attribution.h"

namespace asmheat {

/// Takes stacks that each begin at a compiled method or a stub, and finds the calls between them. A callee's stacks go
/// on from its caller's only where no other sampled code could have called it.
Attribution withCallers(Attribution own);

} // namespace asmheat
