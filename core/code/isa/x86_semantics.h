#pragma once

#include "core/code/isa/instruction_set.h"

namespace asmheat {

std::optional<Register> x86Register(std::string_view word);

/// AT&T and Intel syntax give the same, in Intel's names and order.
Semantics x86Semantics(const Operation& operation);
std::vector<Register> x86SideEffects(const Operation& operation, const Semantics& semantics);

} // namespace asmheat
