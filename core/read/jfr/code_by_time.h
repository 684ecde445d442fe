#pragma once

#include "core/model/samples.h"

#include <string_view>

namespace asmheat {

/// The JVM gives the memory of dead code to new code. This gives each sample the compilation that had its address at
/// its time, and splits one that several had.
Samples withCompileIds(Samples samples, std::string_view hotSpotLog);

} // namespace asmheat
