#pragma once

#include "core/code/flow/known_values.h"
#include "core/code/flow/machine_code.h"

#include <set>

namespace asmheat {

/// The instructions that one is tied to through registers, flags and stack slots, on any path. Each list ascends.
struct ValueFlow
{
    std::vector<int> sources;
    std::vector<int> uses;
};

/// It looks no further than a few thousand instructions, and not past a call for what a call may change.
ValueFlow valueFlowAt(const MachineCode& code, int instruction);

/// x86's division and its like name only some of the registers that they read.
std::set<Location> unnamedInputsOf(const Semantics& semantics);

} // namespace asmheat
