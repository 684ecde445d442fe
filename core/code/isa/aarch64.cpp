// AArch64, as binutils and Capstone spell it.

#include "core/code/isa/known_sets.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

using namespace std::string_view_literals;

std::optional<Register> aarch64Register(std::string_view word)
{
    constexpr int zero = 31;
    const std::string_view lanes = after(word, ".");
    word = before(word, ".");
    if (word == "sp" || word == "wsp")
        return Register{Bank::Stack, 0, 64};
    if (word == "xzr" || word == "wzr")
        return Register{Bank::Special, zero, word.front() == 'x' ? 64 : 32};
    if (word == "fp" || word == "lr")
        return Register{Bank::General, word == "fp" ? 29 : 30, 64};
    constexpr std::string_view letters = "xwvqdshbzp";
    constexpr std::array widths{64, 32, 128, 128, 64, 32, 16, 8, scalableBits, 16};
    const auto letter = word.empty() ? std::string_view::npos : letters.find(word.front());
    if (letter == std::string_view::npos)
        return std::nullopt;
    const bool isHalf = lanes == "8b" || lanes == "4h" || lanes == "2s";
    return numberedIn(letter < 2 ? Bank::General : Bank::Vector, word.substr(1), "", 32,
                      isHalf ? 64 : widths.at(letter));
}

/// `cs` and `hs` are one condition, and so are `cc` and `lo`.
std::string_view canonicalCondition(std::string_view word)
{
    if (word == "cs")
        return "hs";
    return word == "cc" ? "lo" : word;
}

void nameBranch(Semantics& semantics, std::string_view mnemonic)
{
    // Each condition is followed by its opposite.
    static constexpr std::array conditions{"eq"sv, "ne"sv, "lt"sv,  "ge"sv,   "le"sv,  "gt"sv,
                                           "lo"sv, "hs"sv, "ls"sv,  "hi"sv,   "mi"sv,  "pl"sv,
                                           "vs"sv, "vc"sv, "cbz"sv, "cbnz"sv, "tbz"sv, "tbnz"sv};
    const std::string_view word = mnemonic.contains('.') ? canonicalCondition(after(mnemonic, ".")) : mnemonic;
    semantics.name = "b";
    semantics.condition = conditionAmong(conditions, word);
}

class AArch64 final : public InstructionSet
{
public:
    QString name() const override { return u"aarch64"_s; }

    std::optional<Register> registerNamed(std::string_view word) const override { return aarch64Register(word); }

    std::optional<Register> threadRegister() const override { return registerNamed("x28"); }
    std::optional<Register> heapBaseRegister() const override { return registerNamed("x27"); }

    Semantics semanticsOf(const Operation& operation) const override
    {
        const std::string_view name = operation.mnemonic == "movz" ? "mov" : before(operation.mnemonic, ".");
        Semantics semantics{.name = std::string(name), .operands = plainOperandsOf(operation)};
        if (operation.control == Control::Branch)
            nameBranch(semantics, operation.mnemonic);
        semantics.stores = semantics.name.starts_with("st");
        semantics.isConditionalMove = semantics.name.starts_with("cs") || semantics.name == "fcsel";
        static constexpr std::array readers{"cmp"sv,  "cmn"sv,  "tst"sv,   "ccmp"sv,
                                            "ccmn"sv, "fcmp"sv, "fcmpe"sv, "fccmp"sv};
        const bool reportsSuccess = semantics.name.contains("xr") && semantics.stores;
        if (operation.control == Control::Next && (!semantics.stores || reportsSuccess) &&
            !isOneOf(semantics.name, readers) && !semantics.operands.empty() &&
            semantics.operands.front().kind == OperandKind::Register)
            semantics.writes = semantics.name == "ldp" && semantics.operands.size() > 1 ? 2 : 1;
        static constexpr std::array flagSetters{"adds"sv, "subs"sv, "ands"sv, "bics"sv,
                                                "negs"sv, "adcs"sv, "sbcs"sv, "msr"sv};
        const bool isSve = std::ranges::any_of(
            semantics.operands, [](const Operand& each) { return each.base && each.text.starts_with('p'); });
        semantics.keepsFlags = operation.control == Control::Next && !isOneOf(semantics.name, readers) &&
                               !isOneOf(semantics.name, flagSetters) && !isSve;
        semantics.continuesConstant = semantics.name == "movk";
        static constexpr std::array accumulating{"movk"sv, "mla"sv, "mls"sv,   "fmla"sv,
                                                 "fmls"sv, "bfi"sv, "bfxil"sv, "ins"sv};
        semantics.readsDestination = isOneOf(semantics.name, accumulating);
        for (Operand& operand : semantics.operands) {
            operand.modifier = std::string(canonicalCondition(operand.modifier));
            if (operand.hasBaseIn(Bank::Vector) && (operand.base->bits > 64 || operand.text.contains('.')))
                semantics.vectorBits = std::max(semantics.vectorBits, operand.base->bits);
        }
        return semantics;
    }

    std::optional<std::vector<Register>> sideEffectsOf(const Operation& operation,
                                                       const Semantics& semantics) const override
    {
        if (operation.control == Control::Call)
            return std::vector<Register>{{Bank::General, 0}, {Bank::Vector, 0}};
        const bool loadsAll = semantics.name.starts_with("ld") || semantics.name.starts_with("swp");
        std::vector<Register> changed;
        for (const Operand& operand : semantics.operands | std::views::drop(semantics.writes)) {
            // `[x1, #8]!` and `[x1], #8` move their base.
            const bool isMoved = operand.kind == OperandKind::Memory &&
                                 (operand.text.ends_with('!') || &operand != &semantics.operands.back());
            if (operand.base && (isMoved || (loadsAll && operand.kind == OperandKind::Register)))
                changed.push_back(*operand.base);
        }
        return changed;
    }

    Operation decode(const Instruction& instruction) const override
    {
        Operation operation = splitOperation(instruction.text, "//");
        operation.control = controlOf(operation.mnemonic);
        operation.isPadding = operation.mnemonic == "nop";
        if (!operation.isJump() && operation.control != Control::Call)
            return operation;
        std::string_view last = trimmedLeft(operation.operands.substr(operation.operands.rfind(',') + 1));
        if (!isRegister(last)) {
            operation.targetText = last;
            operation.target = targetOf(instruction.address, takeLastWord(last));
        }
        return operation;
    }

    bool loadsTrapRequest(const Operation& operation) const override
    {
        std::string_view operands = operation.operands;
        return operation.mnemonic.starts_with("mov") && take(operands, "w1,") &&
               isTrapRequest(numberValue(trimmed(operands)));
    }

private:
    static Control controlOf(std::string_view mnemonic)
    {
        static constexpr std::array branches{"b."sv, "bc."sv, "cbz"sv, "cbnz"sv, "tbz"sv, "tbnz"sv};
        static constexpr std::array halts{"brk"sv, "hlt"sv, "udf"sv, "dcps1"sv};
        if (mnemonic == "b" || mnemonic == "br" || mnemonic == "b.al")
            return Control::Jump;
        if (startsWithOneOf(mnemonic, branches))
            return Control::Branch;
        if (mnemonic == "bl" || mnemonic.starts_with("blr"))
            return Control::Call;
        if (mnemonic.starts_with("ret"))
            return Control::Return;
        return isOneOf(mnemonic, halts) ? Control::Halt : Control::Next;
    }

    static std::optional<Address> targetOf(Address address, std::string_view word)
    {
        constexpr Address longestBranch = Address{1} << 27;
        const auto isWithinReach = [](Address distance) { return distance + longestBranch <= 2 * longestBranch; };
        const auto value = numberValue(word);
        if (!value || isWithinReach(*value - address))
            return value;
        // Early Capstone plug-ins print the displacement.
        return word.starts_with('#') && isWithinReach(*value) ? std::optional(address + *value) : std::nullopt;
    }
};

} // namespace

const InstructionSet& aarch64Set()
{
    static const AArch64 set;
    return set;
}

} // namespace asmheat
