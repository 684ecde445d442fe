#pragma once

#include "core/findings/explained.h"
#include "core/pages/fact_page.h"

namespace asmheat {

/// The cautions, the findings, the calls and the hot loops and, with stacks, the user's code and the other threads.
std::vector<Section> explainingSections(const Explained& explained);

} // namespace asmheat
