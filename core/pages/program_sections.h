#pragma once

#include "core/pages/fact_page.h"

namespace asmheat {

/// What heads the Overview of a recording without a score: its processor time, how it ended, and its timeline.
std::vector<Section> programSections(const ForkRef& fork);

} // namespace asmheat
