#pragma once

#include "core/profile/call_tree.h"

namespace asmheat {

/// Hangs each compiled method and stub under its one hot caller, and then fills in the roots, children and totals.
void linkCalls(CallTree& tree);

} // namespace asmheat
