#pragma once

#include "core/code/flow/machine_code.h"

namespace asmheat {

/// An instruction as a comparison sees it: hashes, from the finest to the coarsest. Addresses, pointers and the
/// disassembler's spelling are in none of them, and neither is the sense of a branch.
struct Fingerprint
{
    std::size_t exact = 0;
    /// Without the choice of registers and stack slots.
    std::size_t loose = 0;
    /// The mnemonic alone.
    std::size_t family = 0;
    /// The innermost method and bytecode of its comment. Zero where it has none.
    std::size_t origin = 0;
    std::optional<Condition> condition;
};

std::vector<Fingerprint> fingerprintsOf(const MachineCode& code);

/// The parts of one instruction's text that differ from the other instruction, as views into that text.
std::vector<std::string_view> differingParts(const MachineCode& code, int instruction, const MachineCode& otherCode,
                                             int other, bool seesRegisters);

} // namespace asmheat
