#pragma once

#include "core/code/idioms/idioms.h"
#include "core/model/compile_record.h"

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
    /// C2 stamped it on an instruction that has nothing to do with it.
    bool isFalse = false;
    /// Of a false one, as it was printed.
    SitePath falsePath;

    bool isOfCall() const { return bytecode.starts_with("invoke"); }
    /// Whether a loop's header has such a bytecode.
    bool steersLoop() const { return bytecode == "iinc" || bytecode.starts_with("goto") || bytecode.starts_with("if"); }
};

/// The stacks in a compilation's comments, each with whether it can be trusted. `record` may be null.
std::vector<PrintedStack> printedStacksOf(const MachineCode& code, const Idioms& idioms, const CompileRecord* record);

/// Of frames that come innermost first.
SitePath pathOf(std::span<const Frame> frames);

} // namespace asmheat
