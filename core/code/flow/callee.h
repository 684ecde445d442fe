#pragma once

#include "core/code/isa/instruction_set.h"
#include "core/read/jmh/comments.h"

namespace asmheat {

/// What the comments or the disassembler call the target of a call, or of a jump that leaves the method.
QString calleeName(const Operation& operation, const Comments& comments);

// Each JDK decorates the names of the runtime's stubs in its own way, so only their middle is compared:
// `throw_div0_exception Runtime1 stub` is also `C1 Runtime throw_div0_exception_blob`.

bool isTrapStub(std::string_view name);
/// It throws an exception, and so never returns.
bool isThrowingStub(std::string_view name);

} // namespace asmheat
