// IBM Z.

#include "core/code/isa/known_sets.h"
#include "core/code/isa/risc_instruction_set.h"
#include "core/support/scan.h"

namespace asmheat {

namespace {

using namespace std::string_view_literals;

std::optional<Register> s390Register(std::string_view word)
{
    if (word == "%r15")
        return Register{Bank::Stack, 15, 64};
    return numberedIn(Bank::General, word, "%r", 16, 64)
        .or_else([word] { return numberedIn(Bank::Vector, word, "%f", 16, 64); })
        .or_else([word] { return numberedIn(Bank::Vector, word, "%v", 32, 128); });
}

Control s390Control(const Operation& operation)
{
    // Besides `j…` on the condition code, there is compare-and-jump, and branch on count or index.
    static constexpr std::array branches{"j"sv,     "crj"sv,  "cgrj"sv,  "cij"sv, "cgij"sv, "clrj"sv,
                                         "clgrj"sv, "clij"sv, "clgij"sv, "brc"sv, "brx"sv};
    const std::string_view mnemonic = operation.mnemonic;
    if (mnemonic == "br")
        return operation.operands == "%r14" ? Control::Return : Control::Jump;
    if (mnemonic == "j" || mnemonic == "jg")
        return Control::Jump;
    if (mnemonic.starts_with("bras") || mnemonic == "basr")
        return Control::Call;
    return startsWithOneOf(mnemonic, branches) && !mnemonic.ends_with("nop") ? Control::Branch : Control::Next;
}

} // namespace

const InstructionSet& s390Set()
{
    static constexpr std::array typical{"lg"sv,   "lgr"sv,   "stg"sv,  "llgf"sv, "lgfr"sv, "l"sv,   "st"sv,
                                        "lr"sv,   "ar"sv,    "ahi"sv,  "aghi"sv, "lghi"sv, "lhi"sv, "larl"sv,
                                        "sllg"sv, "brasl"sv, "basr"sv, "chi"sv,  "cr"sv};
    static constexpr std::array branches{"je"sv, "jne"sv, "jl"sv, "jnl"sv, "jnh"sv, "jh"sv, "jo"sv, "jno"sv};
    static constexpr std::array stores{"st"sv, "mv"sv, "vst"sv};
    static constexpr std::array paddings{"nop"sv, "nopr"sv, "jnop"sv, "jgnop"sv};
    static const RiscInstructionSet set(
        {u"s390x", "#", s390Register, typical, s390Control, branches, stores, paddings});
    return set;
}

} // namespace asmheat
