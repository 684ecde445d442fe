#pragma once

#include "core/profile/profiled_code.h"

namespace asmheat {

/// What an instruction's time is spent on. Each has one sort, so that no sample counts for two findings.
enum class Purpose : std::uint8_t { Other, Frame, Allocation, Barrier, Lock, Atomic, Fence, Division, SupertypeScan };

/// For each instruction.
std::vector<Purpose> purposesIn(const ProfiledCode& profiled);

} // namespace asmheat
