#pragma once

#include "core/pages/fact_page.h"
#include "core/profile/profile.h"

namespace asmheat {

/// The call tree as a table, and below it what its marks and the JIT's words mean.
std::vector<Section> callTreeSections(const ForkRef& fork, const Profile& profile);

} // namespace asmheat
