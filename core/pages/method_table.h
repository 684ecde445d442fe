#pragma once

#include "core/pages/fact_page.h"
#include "core/profile/profile.h"

namespace asmheat {

/// The methods with most samples of their own, each with its callers.
FactTable hottestMethodTable(const ForkRef& fork, const Profile& profile);

} // namespace asmheat
