#pragma once

#include "core/code/flow/machine_code.h"

namespace asmheat {

/// How far one pass of a loop gets.
struct Stride
{
    /// What every path round the loop adds to the counter that ends it.
    std::int64_t step = 0;
    /// A pass reads or writes each of the `step` elements of an array that the counter moves over.
    bool coversElements = false;
};

/// Absent unless the data flow proves it.
std::optional<Stride> strideOf(const MachineCode& code, const Loop& loop);

} // namespace asmheat
