#pragma once

#include "core/changes/changes.h"

namespace asmheat {

/// Picks the few of the changes that account for most of the difference, in the order in which they are told.
std::vector<ChangeReason> reasonsFor(const Changes& changes, const Verdict& verdict, std::optional<bool> isSameShape);

} // namespace asmheat
