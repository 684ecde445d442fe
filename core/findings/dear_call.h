#pragma once

#include "core/model/log.h"

namespace asmheat {

/// A method of the platform that the user's code calls, and that takes much of the time for no reason that a finding
/// names. `String.format` is slow in a hundred small ways.
struct DearCall
{
    /// In the call tree.
    int node = 0;
    /// Without that of the user's code that it calls back.
    double percent = 0;
};

std::optional<DearCall> dearestCallOf(const ForkRef& fork);

} // namespace asmheat
