#pragma once

#include "core/isa/instruction_set.h"

#include <array>

namespace asmheat {

const InstructionSet& x86Set();
const InstructionSet& aarch64Set();

/// Where two recognise as many of a listing's registers, the earlier wins.
inline auto knownSets()
{
    return std::array{&x86Set(), &aarch64Set()};
}

} // namespace asmheat
