#pragma once

#include "core/rows/row.h"
#include "core/wording/heat_format.h"

namespace asmheat {

// The parts of an instruction's row.

struct RegisterUse
{
    Register reg;
    /// Of the characters in the row's code.
    IndexRange text;
    bool isWritten = false;
};

/// The instruction, with its target replaced by a label or name. What lies within `differing`, which are views into
/// the instruction's text, is marked.
Spans codeSpans(const Listing& listing, int instruction, std::span<const std::string_view> differing = {});
/// The registers among its `codeSpans`.
std::vector<RegisterUse> registersOf(const Listing& listing, int instruction);
RowCell tagOf(const Listing& listing, int instruction);
/// Its comments in short: innermost method, line and bytecode.
Spans javaSpans(const Listing& listing, int instruction);

/// For a call: what its callee costs, and why it is not inlined.
Spans callSpans(const Listing& listing, int instruction, const HeatFormat& format);

} // namespace asmheat
