#pragma once

#include "core/pages/fact_page.h"

namespace asmheat {

/// The cautions, the findings, the call tree and the hot loops. None for a fork without a profile.
std::vector<Section> explainingSections(const ForkRef& fork);

} // namespace asmheat
