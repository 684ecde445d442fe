#pragma once

#include "core/code/flow/machine_code.h"

namespace asmheat {

/// Where a sample that landed on an instruction was most likely earned. The processor reports the instruction after
/// the one that it was waiting for.
struct Skid
{
    enum class Cause : std::uint8_t { Fence, Call, Division, Load, Branch, Previous };

    Cause cause = Cause::Previous;
    /// What ran just before.
    int previous = 0;
    /// The likely causes, ascending: `previous`, or the loads that it waits for.
    std::vector<int> culprits;
};

/// Absent where nothing printed leads to the instruction, and for one that repeats: that is interrupted midway, so
/// its samples are its own.
std::optional<Skid> skidAt(const MachineCode& code, int instruction);

} // namespace asmheat
