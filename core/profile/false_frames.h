#pragma once

#include "core/code/flow/machine_code.h"
#include "core/model/compile_record.h"
#include "core/read/jmh/comments.h"

namespace asmheat {

/// An inline stack, on the instruction that HotSpot printed it at.
struct PrintedStack
{
    int instruction = 0;
    /// Innermost first.
    std::vector<Frame> frames;
    /// `invokevirtual equals`
    std::string_view bytecode;
    /// A poll at the end of a loop's pass. Its stack is exact, since the JVM walks it.
    bool isOfLoopsPoll = false;
    /// On an allocation, though its bytecode makes no object. C2 gives the test for room some other position.
    bool isStray = false;
    /// C2 stamped it on an instruction that has nothing to do with it.
    bool isFalse = false;

    bool isOfCall() const { return bytecode.starts_with("invoke"); }
};

/// Sets `isFalse`. `record` may be null.
void markFalseStacks(std::span<PrintedStack> stacks, const MachineCode& code, const CompileRecord* record);

/// Of frames that come innermost first.
SitePath pathOf(std::span<const Frame> frames);

} // namespace asmheat
