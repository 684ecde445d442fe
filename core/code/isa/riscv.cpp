// 64-bit RISC-V, as binutils and Capstone spell it.

#include "core/code/isa/known_sets.h"
#include "core/code/isa/risc_instruction_set.h"
#include "core/support/scan.h"

namespace asmheat {

namespace {

using namespace std::string_view_literals;

std::optional<Register> riscvRegister(std::string_view word)
{
    static constexpr std::array general{"zero"sv, "ra"sv, "sp"sv,  "gp"sv,  "tp"sv, "t0"sv, "t1"sv, "t2"sv,
                                        "s0"sv,   "s1"sv, "a0"sv,  "a1"sv,  "a2"sv, "a3"sv, "a4"sv, "a5"sv,
                                        "a6"sv,   "a7"sv, "s2"sv,  "s3"sv,  "s4"sv, "s5"sv, "s6"sv, "s7"sv,
                                        "s8"sv,   "s9"sv, "s10"sv, "s11"sv, "t3"sv, "t4"sv, "t5"sv, "t6"sv};
    if (const auto number = indexOf(general, word))
        return Register{word == "sp" ? Bank::Stack : Bank::General, *number, 64};
    int firstNumber = 0;
    for (const std::string_view prefix : {"v"sv, "ft"sv, "fs"sv, "fa"sv}) {
        if (const auto found = numberedIn(Bank::Vector, word, prefix, 32, 64))
            return Register{Bank::Vector, firstNumber + found->number, 64};
        firstNumber += 32;
    }
    return numberedIn(Bank::General, word, "x", 32, 64);
}

Control riscvControl(const Operation& operation)
{
    static constexpr std::array branches{"beq"sv, "bne"sv, "blt"sv, "bge"sv, "ble"sv, "bgt"sv};
    std::string_view mnemonic = operation.mnemonic;
    take(mnemonic, "c.");
    if (mnemonic == "ret" || (mnemonic == "jr" && operation.operands == "ra"))
        return Control::Return;
    if (mnemonic == "j" || mnemonic == "jr")
        return Control::Jump;
    if (mnemonic == "jal" || mnemonic == "jalr")
        return operation.operands.starts_with("zero") || operation.operands.starts_with("x0") ? Control::Jump
                                                                                              : Control::Call;
    if (mnemonic == "ebreak" || mnemonic == "unimp")
        return Control::Halt;
    return startsWithOneOf(mnemonic, branches) ? Control::Branch : Control::Next;
}

} // namespace

const InstructionSet& riscvSet()
{
    static constexpr std::array typical{"addi"sv, "addiw"sv, "addw"sv, "lw"sv,   "lwu"sv,  "ld"sv,   "sd"sv,   "sw"sv,
                                        "mv"sv,   "lui"sv,   "slli"sv, "beqz"sv, "bnez"sv, "jalr"sv, "auipc"sv};
    static constexpr std::array branches{"beq"sv,  "bne"sv,  "blt"sv,  "bge"sv,  "ble"sv,    "bgt"sv,
                                         "bltu"sv, "bgeu"sv, "bleu"sv, "bgtu"sv, "beqz"sv,   "bnez"sv,
                                         "bltz"sv, "bgez"sv, "blez"sv, "bgtz"sv, "c.beqz"sv, "c.bnez"sv};
    static constexpr std::array stores{"sb"sv, "sw"sv, "sd"sv, "fsw"sv, "fsd"sv, "c.sw"sv, "c.sd"sv};
    static constexpr std::array paddings{"nop"sv, "c.nop"sv};
    static const RiscInstructionSet set(
        {u"riscv64", "#", riscvRegister, typical, riscvControl, branches, stores, paddings});
    return set;
}

} // namespace asmheat
