// 32-bit ARM.

#include "core/code/isa/known_sets.h"
#include "core/code/isa/risc_instruction_set.h"
#include "core/support/scan.h"

namespace asmheat {

namespace {

using namespace std::string_view_literals;

constexpr std::array armBranches{"beq"sv, "bne"sv, "blt"sv, "bge"sv, "ble"sv, "bgt"sv, "bcc"sv, "bcs"sv,
                                 "bls"sv, "bhi"sv, "bmi"sv, "bpl"sv, "bvs"sv, "bvc"sv, "blo"sv, "bhs"sv};

std::optional<Register> armRegister(std::string_view word)
{
    static constexpr std::array named{"sb"sv, "sl"sv, "fp"sv, "ip"sv, "sp"sv, "lr"sv, "pc"sv};
    if (const auto position = indexOf(named, word))
        return Register{word == "sp" ? Bank::Stack : Bank::General, 9 + *position, 32};
    return numberedIn(Bank::General, word, "r", 16, 32)
        .or_else([word] { return numberedIn(Bank::Vector, word, "d", 32, 64); })
        .or_else([word] { return numberedIn(Bank::Vector, word, "s", 32, 32); });
}

Control armControl(const Operation& operation)
{
    const std::string_view mnemonic = before(operation.mnemonic, ".");
    if (mnemonic == "bx")
        return operation.operands == "lr" ? Control::Return : Control::Jump;
    if ((mnemonic == "pop" || mnemonic == "ldm") && operation.operands.contains("pc"))
        return Control::Return;
    if (mnemonic == "b" || ((mnemonic == "ldr" || mnemonic == "mov") && operation.operands.starts_with("pc")))
        return Control::Jump;
    if (isOneOf(mnemonic, armBranches) || mnemonic.starts_with("cb"))
        return Control::Branch;
    return mnemonic.starts_with("bl") ? Control::Call : Control::Next;
}

} // namespace

const InstructionSet& armSet()
{
    static constexpr std::array typical{"ldr"sv,  "str"sv, "ldrb"sv, "strb"sv, "ldrh"sv, "movw"sv,
                                        "movt"sv, "bx"sv,  "blx"sv,  "vldr"sv, "vstr"sv};
    static constexpr std::array stores{"st"sv, "vst"sv, "push"sv};
    static constexpr std::array paddings{"nop"sv};
    static const RiscInstructionSet set({u"arm", "@", armRegister, typical, armControl, armBranches, stores, paddings});
    return set;
}

} // namespace asmheat
