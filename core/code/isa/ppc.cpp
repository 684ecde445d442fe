// 64-bit POWER.

#include "core/code/isa/known_sets.h"
#include "core/code/isa/risc_instruction_set.h"

namespace asmheat {

namespace {

using namespace std::string_view_literals;

std::optional<Register> ppcRegister(std::string_view word)
{
    if (word == "r1")
        return Register{Bank::Stack, 1, 64};
    return numberedIn(Bank::General, word, "r", 32, 64)
        .or_else([word] { return numberedIn(Bank::Vector, word, "f", 32, 64); })
        .or_else([word] { return numberedIn(Bank::Vector, word, "vs", 64, 128); })
        .or_else([word] { return numberedIn(Bank::Special, word, "cr", 8, 4); });
}

Control ppcControl(const Operation& operation)
{
    // A sign after it is a hint to the branch predictor.
    const std::string_view mnemonic = operation.mnemonic.substr(0, operation.mnemonic.find_first_of("+-"));
    if (!mnemonic.starts_with('b') || mnemonic.starts_with("br") || mnemonic.starts_with("bp") ||
        mnemonic.starts_with("bcd"))
        return Control::Next;
    if (mnemonic == "blr")
        return Control::Return;
    if (mnemonic == "b" || mnemonic == "ba" || mnemonic == "bctr")
        return Control::Jump;
    return mnemonic.ends_with('l') || mnemonic == "bla" ? Control::Call : Control::Branch;
}

} // namespace

const InstructionSet& ppcSet()
{
    static constexpr std::array typical{"lwz"sv,   "stw"sv,    "ld"sv,     "std"sv,   "addi"sv, "addis"sv,
                                        "mr"sv,    "li"sv,     "lis"sv,    "cmpwi"sv, "cmpw"sv, "cmplw"sv,
                                        "cmpdi"sv, "rldicr"sv, "rldicl"sv, "extsw"sv, "mtctr"sv};
    static constexpr std::array branches{"beq"sv, "bne"sv, "blt"sv, "bge"sv, "ble"sv,
                                         "bgt"sv, "bso"sv, "bns"sv, "bdz"sv, "bdnz"sv};
    static constexpr std::array stores{"st"sv};
    static constexpr std::array paddings{"nop"sv};
    static const RiscInstructionSet set({u"ppc64", "#", ppcRegister, typical, ppcControl, branches, stores, paddings});
    return set;
}

} // namespace asmheat
