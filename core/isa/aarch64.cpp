// AArch64, as binutils and Capstone spell it.

#include "core/isa/known_sets.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

using namespace std::string_view_literals;

class AArch64 final : public InstructionSet
{
public:
    QString name() const override { return u"aarch64"_s; }

    bool isRegister(std::string_view word) const override
    {
        static constexpr std::array named{"sp"sv, "wsp"sv, "xzr"sv, "wzr"sv, "fp"sv, "lr"sv};
        word = before(word, ".");
        return isOneOf(word, named) ||
               (!word.empty() && "xwvqdshbzp"sv.contains(word.front()) && isNumbered(word.substr(1), "", 32));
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
