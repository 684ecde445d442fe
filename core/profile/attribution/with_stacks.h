#pragma once

#include "core/profile/attribution/attribution.h"

namespace asmheat {

/// For the chosen ones of the report's `samples`, of which its first column of heat must be made.
Attribution attributeWithStacks(const CodeSource& source, const SampleChoice& chosen);

} // namespace asmheat
