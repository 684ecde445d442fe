#pragma once

#include "core/findings/finding.h"

namespace asmheat {

/// A method of a library that the user's code calls, and that takes much of the time for no reason that a finding
/// names. `String.format` is slow in a hundred small ways.
struct CostlyCall
{
    /// In the call tree.
    int node = 0;
    /// Without that of the user's code that it calls back.
    double percent = 0;
};

std::optional<CostlyCall> costliestCallIn(const Profile& profile, const Findings& findings);

} // namespace asmheat
