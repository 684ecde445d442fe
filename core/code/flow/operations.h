#pragma once

#include "core/code/isa/instruction_set.h"
#include "core/model/compilation.h"

namespace asmheat {

/// Takes each instruction apart, and settles what only its neighbours can tell.
std::vector<Operation> operationsOf(const Compilation& compilation, const InstructionSet& isa);

/// The first line of the log on which its disassembler lost step. Only regions with an undecoded byte are read for it.
std::optional<int> lineOfLostStep(const Report& report);

} // namespace asmheat
