#pragma once

#include "core/read/hex/disassembler.h"

namespace asmheat {

/// Bytes that follow each other in memory, with what the log says of them. Offsets count from `address`.
struct ByteRun
{
    Address address = 0;
    std::vector<std::uint8_t> bytes;
    /// A marker such as `[Entry Point]` stands before the first byte.
    bool startsAtInstruction = false;
    /// Ascending. An instruction begins at each, since it was sampled.
    std::vector<int> sampled;
    /// Ascending. An instruction ends within four bytes after each, since a Java comment stands there.
    std::vector<int> commented;
};

struct Piece
{
    IndexRange bytes;
    /// Empty for data.
    std::string text;
};

/// Cuts a run into instructions and data. It leaves out an instruction of which either end of the run has only a part.
std::vector<Piece> cutIntoPieces(const ByteRun& run, Disassembler& disassembler);

/// How much of the run's start reads as likely instructions, from 0 to 1.
double plausibilityOf(const ByteRun& run, Disassembler& disassembler);

} // namespace asmheat
