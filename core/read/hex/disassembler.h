#pragma once

#include "core/model/region.h"
#include "core/read/hex/decode_options.h"

#include <capstone/capstone.h>

#include <span>

namespace asmheat {

/// Capstone, with its gaps mended and with what HotSpot is known to emit.
class Disassembler
{
public:
    struct Decoded
    {
        /// Of an instruction that Capstone does not know, it is zero unless the encoding gives it away.
        int length = 0;
        /// HotSpot's compilers next to never emit it, so it is more likely the middle of something else.
        bool isOdd = false;
        /// Empty for one that Capstone does not know.
        std::string text;
    };

    Disassembler(Machine machine, bool usesIntelSyntax);
    Q_DISABLE_COPY_MOVE(Disassembler)
    ~Disassembler();

    Decoded decode(std::span<const std::uint8_t> bytes, Address address);
    /// Every instruction begins at a multiple of it.
    int alignment() const;
    int longestInstruction() const { return isX86() ? 15 : 4; }
    bool isX86() const { return m_machine == Machine::X86_64 || m_machine == Machine::X86; }

private:
    int lengthOfUnknown(std::span<const std::uint8_t> bytes) const;

    Machine m_machine;
    csh m_handle = 0;
    cs_insn* m_instruction = nullptr;
};

} // namespace asmheat
