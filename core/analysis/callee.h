#pragma once

#include "core/isa/instruction_set.h"
#include "core/parse/comments.h"

namespace asmheat {

/// What the comments or the disassembler call the target of a call, or of a jump that leaves the method.
QString calleeName(const Operation& operation, const Comments& comments);

} // namespace asmheat
