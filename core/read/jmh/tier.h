#pragma once

#include "core/model/region.h"

namespace asmheat {

/// Works out the tier from what the log says of the code.
Origin withTier(Origin origin);
/// Of a native function, by its binary.
Tier tierOfNative(const Method& function);

} // namespace asmheat
