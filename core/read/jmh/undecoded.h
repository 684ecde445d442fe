#pragma once

#include <string_view>

namespace asmheat {

/// Whether a disassembler gave up on an x86 instruction, and so went on from a byte within it: `.byte 0x62`, or
/// binutils' `(bad)`. Where all instructions have one length, it skips them whole, and prints a list of bytes.
constexpr bool isUndecodedByte(std::string_view text)
{
    return text.starts_with("(bad)") || (text.starts_with(".byte") && !text.substr(0, text.find(';')).contains(','));
}

} // namespace asmheat
