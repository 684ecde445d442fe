#pragma once

#include "core/pages/fact_page.h"
#include "core/profile/profile.h"

namespace asmheat {

/// The user's hot methods as source, each line with its time and what that is mostly in. None where no line has
/// samples.
std::vector<Section> usersCodeSections(const ForkRef& fork, const Profile& profile);

} // namespace asmheat
