#pragma once

#include "core/profile/attribution/attribution.h"
#include "core/profile/heat_scale.h"

namespace asmheat {

/// For perfasm, whose sample is a weight at an address, or only in a method.
Attribution attributeWithoutStacks(const CodeSource& source, const HeatScale& scale);

} // namespace asmheat
