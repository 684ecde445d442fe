#pragma once

#include "core/model/region.h"

// What single lines of a log look like.
namespace asmheat {

/// `....[Hottest Region 1]....` gives `Hottest Region 1`. The line must be trimmed, as for the next two.
std::optional<std::string_view> bannerTitle(std::string_view line);

/// The row of dots that closes a region or table.
bool isRule(std::string_view line);

/// A line that JMH prints about the run, and that therefore ends any report or listing.
bool isRunLine(std::string_view line);

/// Drops the blanks and arrows before the content of a listing's line.
std::string_view withoutGutter(std::string_view line);

/// Takes `0x00007f4b14ae254c:`, unless a constant follows it, which is no code.
std::optional<Address> takeAddress(std::string_view& content);

/// Whether the line holds an address, after any heat and arrows.
bool isAddressLine(std::string_view line);
/// The address of such a line.
std::optional<Address> addressOfLine(std::string_view line);

/// The rest of an address line whose start was lost in copying: `.75%  0x7f10: inc %eax`, `007f10: inc %eax`.
bool isClippedAddressLine(std::string_view line);

/// `4185 0245 | 85db 0f85`: what a JVM prints when it has no hsdis.
bool isHexDump(std::string_view text);

/// Whether a disassembler gave up on an x86 instruction, and so went on from a byte within it: `.byte 0x62`, or
/// binutils' `(bad)`. Where all instructions have one length, it skips them whole, and prints a list of bytes.
constexpr bool isUndecodedByte(std::string_view text)
{
    return text.starts_with("(bad)") || (text.starts_with(".byte") && !text.substr(0, text.find(';')).contains(','));
}

/// Whether these lines hold HotSpot's complaint that it has no disassembler, and so prints no code.
bool saysHsdisIsMissing(std::string_view lines);

/// Whether several of these lines have heat and an instruction, but no address between them.
bool holdsCodeWithoutAddresses(std::string_view lines);

/// JMH prints it wherever the fork's own output broke off, which may be within a line.
bool saysForkFailed(std::string_view line);

} // namespace asmheat
