#pragma once

#include "core/profile/attribution/attribution.h"

namespace asmheat {

/// Where a stack leaves the user's code.
struct UsersCall
{
    /// Its method is empty where no frame of the user's leads there.
    JavaLine line;
    /// The outermost method of a library below that line. Empty for none.
    Method callee;
};

/// One for each stack. An enum's `values` counts as a library's, since the user does not write it. A stub without a
/// stack counts for the only printed code that calls it.
std::vector<UsersCall> usersCallsIn(const Attribution& attribution);

} // namespace asmheat
