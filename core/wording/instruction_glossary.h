#pragma once

#include "core/code/isa/instruction_set.h"

namespace asmheat {

/// What the instruction does, in a line, from resources/glossary. Empty for one that asmheat has no words for.
QString describeOperation(const InstructionSet& isa, const Operation& operation);

} // namespace asmheat
