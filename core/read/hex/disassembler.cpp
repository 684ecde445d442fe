#include "core/read/hex/disassembler.h"

#include "core/support/scan.h"

#include <algorithm>
#include <array>

namespace asmheat {

namespace {

bool isOddX86(std::span<const std::uint8_t> bytes)
{
    const auto isUsualPrefix = [](std::uint8_t byte) {
        return byte == 0x66 || byte == 0xf0 || byte == 0xf2 || byte == 0xf3;
    };
    std::size_t at = std::ranges::find_if_not(bytes, isUsualPrefix) - bytes.begin();
    const auto isRex = [&] { return at + 1 < bytes.size() && (bytes[at] & 0xf0) == 0x40; };
    at += isRex() ? 1 : 0;
    if (at >= bytes.size() || isRex())
        return true;
    const std::uint8_t opcode = bytes[at];
    const bool isBetweenRegisters = at + 1 < bytes.size() && bytes[at + 1] >= 0xc0;
    // Opcodes below 0x40 are arithmetic. HotSpot emits no byte forms of them, and only one of two equal encodings.
    if (opcode < 0x40 && opcode != 0x0f)
        return (opcode & 1) == 0 || (opcode & 0xf0) == 0x10 ||
               ((opcode & 7) == 1 && (isBetweenRegisters || bytes[at + 1] == 0));
    if ((opcode & 0xfe) == 0xc0 || (opcode & 0xfc) == 0xd0) // It shifts registers, never memory.
        return !isBetweenRegisters;
    // Opcodes that HotSpot never emits: port I/O, segments, strings, the x87, far calls and flags.
    static constexpr std::array unused{0x64, 0x65, 0x67, 0x86, 0x8c, 0x8e, 0xac, 0xad,
                                       0xc2, 0xc8, 0xca, 0xcb, 0xcd, 0xcf, 0xf1, 0xf5};
    const auto isIn = [opcode](std::uint8_t first, std::uint8_t last) { return first <= opcode && opcode <= last; };
    return std::ranges::contains(unused, opcode) || isIn(0x6c, 0x6f) || isIn(0x91, 0x97) || isIn(0x9b, 0xa7) ||
           isIn(0xd7, 0xe7) || isIn(0xec, 0xef) || isIn(0xf8, 0xfe);
}

/// Capstone lacks some VEX and EVEX instructions, but their length follows from the encoding alone.
std::optional<int> lengthOfVector(std::span<const std::uint8_t> bytes)
{
    const int opcodeAt = bytes[0] == 0x62 ? 4 : 0xc7 - bytes[0];
    if ((bytes[0] != 0x62 && bytes[0] != 0xc4 && bytes[0] != 0xc5) || countOf(bytes) < opcodeAt + 2)
        return std::nullopt;
    const int map = bytes[0] == 0xc5 ? 1 : bytes[1] & 7;
    const int opcode = bytes[opcodeAt];
    const int mode = bytes[opcodeAt + 1] >> 6;
    int base = bytes[opcodeAt + 1] & 7;
    int length = opcodeAt + 2;
    if (mode != 3 && base == 4 && length < countOf(bytes))
        base = bytes[length++] & 7;
    length += (mode == 1 ? 1 : 0) + (mode == 2 || (mode == 0 && base == 5) ? 4 : 0);
    const bool hasImmediate =
        map == 3 || (map == 1 && ((opcode & 0xfc) == 0x70 || opcode == 0xc2 || (opcode >= 0xc4 && opcode <= 0xc6)));
    return map > 0 ? std::optional(length + (hasImmediate ? 1 : 0)) : std::nullopt;
}

/// Capstone prints numbers above nine in hex, but a negative one that `mov` loads as `$18446744071562067968`.
std::string withHexImmediate(std::string_view operands)
{
    constexpr std::uint64_t largestDecimal = 9;
    std::string_view rest = operands;
    const auto value = take(rest, "$") ? takeInteger<std::uint64_t>(rest) : std::nullopt;
    if (!value || *value <= largestDecimal)
        return std::string(operands);
    return "$0x" + QByteArray::number(*value, 16).toStdString() + std::string(rest);
}

} // namespace

Disassembler::Disassembler(Machine machine, bool usesIntelSyntax)
    : m_machine(machine)
{
    // In the order of `Machine`.
    static constexpr std::array<std::pair<cs_arch, int>, 4> modes{{{CS_ARCH_X86, CS_MODE_64},
                                                                   {CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN},
                                                                   {CS_ARCH_RISCV, CS_MODE_RISCV64 | CS_MODE_RISCVC},
                                                                   {CS_ARCH_X86, CS_MODE_32}}};
    const auto [architecture, mode] = modes.at(std::to_underlying(machine));
    if (cs_open(architecture, static_cast<cs_mode>(mode), &m_handle) != CS_ERR_OK)
        return;
    if (isX86() && !usesIntelSyntax)
        cs_option(m_handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
    m_instruction = cs_malloc(m_handle);
}

Disassembler::~Disassembler()
{
    if (m_instruction) {
        cs_free(m_instruction, 1);
        cs_close(&m_handle);
    }
}

Disassembler::Decoded Disassembler::decode(std::span<const std::uint8_t> bytes, Address address)
{
    bytes = bytes.first(std::min<std::size_t>(bytes.size(), longestInstruction()));
    const bool isEvex = m_machine == Machine::X86_64 && bytes.size() > 1 && bytes[0] == 0x62;
    // Capstone 5 misreads the EVEX maps that came after it, where it should refuse them.
    const bool isTooNew = isEvex && (bytes[1] & 0x0c) != 0;
    const std::uint8_t* code = bytes.data();
    std::size_t size = bytes.size();
    if (isTooNew || m_instruction == nullptr || !cs_disasm_iter(m_handle, &code, &size, &address, m_instruction) ||
        (isEvex && lengthOfVector(bytes) != m_instruction->size))
        return {lengthOfUnknown(bytes)};
    std::string text = m_instruction->mnemonic;
    if (const std::string_view operands = m_instruction->op_str; !operands.empty())
        text.append(" ").append(withHexImmediate(operands));
    return {m_instruction->size, isX86() && isOddX86(bytes.first(m_instruction->size)), std::move(text)};
}

int Disassembler::lengthOfUnknown(std::span<const std::uint8_t> bytes) const
{
    if (isX86())
        return lengthOfVector(bytes).value_or(0);
    return m_machine == Machine::RiscV && (bytes[0] & 3) != 3 ? 2 : 4;
}

int Disassembler::alignment() const
{
    if (isX86())
        return 1;
    return m_machine == Machine::RiscV ? 2 : 4;
}

} // namespace asmheat
