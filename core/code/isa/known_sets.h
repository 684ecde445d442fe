#pragma once

#include "core/code/isa/instruction_set.h"

#include <array>

namespace asmheat {

const InstructionSet& x86Set();
const InstructionSet& aarch64Set();
const InstructionSet& x86Set32();
const InstructionSet& armSet();
const InstructionSet& riscvSet();
const InstructionSet& ppcSet();
const InstructionSet& s390Set();

/// Where two recognise as much of a listing, the earlier wins.
inline auto knownSets()
{
    return std::array{&x86Set(), &aarch64Set(), &x86Set32(), &armSet(), &riscvSet(), &ppcSet(), &s390Set()};
}

} // namespace asmheat
