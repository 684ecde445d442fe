#pragma once

#include "core/code/flow/machine_code.h"

#include <set>

namespace asmheat {

/// The longest run of instructions in a loop of which each needs the result of the one before, and the first needs the
/// result of the last from the pass before.
struct CarriedChain
{
    /// Ascending.
    std::vector<int> instructions;
    /// The stores to the heap whose value a later pass loads, and those loads. Empty unless the chain runs through
    /// such.
    std::set<int> throughMemory;
    /// Some of them load from an address that the chain itself computed.
    bool chasesPointers = false;
    /// Per pass, by rough latencies.
    double cycles = 0;
    /// How long a pass would take if no instruction had to wait.
    double issueCycles = 0;
    /// The loop has other ways round than the hottest, which this is of.
    bool isOfOnePath = false;
};

/// Absent for a loop with calls or inner loops, and for one that is not printed whole.
std::optional<CarriedChain> carriedChainOf(const MachineCode& code, const Loop& loop);

} // namespace asmheat
