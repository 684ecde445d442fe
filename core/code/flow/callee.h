#pragma once

#include "core/code/isa/instruction_set.h"
#include "core/read/jmh/comments.h"

namespace asmheat {

/// What the comments or the disassembler call the target of a call, or of a jump that leaves the method.
QString calleeName(const Operation& operation, const Comments& comments);

} // namespace asmheat
