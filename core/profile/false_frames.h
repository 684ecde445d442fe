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

    bool isOfCall() const { return bytecode.starts_with("invoke"); }
};

/// The stack that C2 stamped on instructions that have nothing to do with it. Empty where there is none. `record` may
/// be null.
std::vector<Frame> falseStackAmong(std::span<const PrintedStack> stacks, const MachineCode& code,
                                   const CompileRecord* record);

/// Of frames that come innermost first.
SitePath pathOf(std::span<const Frame> frames);

} // namespace asmheat
