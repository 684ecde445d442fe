#pragma once

#include "core/read/hex/decoders.h"

namespace asmheat {

/// A `Decoder`, with its gaps mended and with what HotSpot is known to emit.
class Disassembler
{
public:
    struct Decoded : Decoder::Decoded
    {
        /// HotSpot's compilers next to never emit it, so it is more likely the middle of something else.
        bool isOdd = false;
    };

    Disassembler(const Decoders& decoders, Machine machine, bool usesIntelSyntax);

    std::optional<Decoded> decode(std::span<const std::uint8_t> bytes, Address address);
    /// Of an instruction that Capstone does not know, where its encoding gives that away.
    std::optional<int> lengthOfUnknown(std::span<const std::uint8_t> bytes) const;
    /// Every instruction begins at a multiple of it.
    int alignment() const;
    int longestInstruction() const { return isX86() ? 15 : 4; }
    bool isX86() const { return m_machine == Machine::X86_64 || m_machine == Machine::X86; }

private:
    Machine m_machine;
    std::unique_ptr<Decoder> m_decoder;
    /// The last operands that had to be rewritten.
    std::string m_operands;
};

} // namespace asmheat
