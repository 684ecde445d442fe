// x86 in AT&T and Intel syntax, as binutils, Capstone, fcml and Zing spell it.

#include "core/code/isa/known_sets.h"
#include "core/code/isa/x86_semantics.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

using namespace std::string_view_literals;

constexpr std::array prefixes{"lock"sv,   "rep"sv,    "repe"sv, "repz"sv,    "repne"sv, "repnz"sv, "data16"sv,
                              "data32"sv, "addr32"sv, "bnd"sv,  "notrack"sv, "cs"sv,    "ds"sv,    "{vex}"sv};
constexpr std::array idleExchanges{"%ax,%ax"sv, "%ax, %ax"sv, "ax,ax"sv, "ax, ax"sv};
constexpr std::array halts{"hlt"sv, "ud2"sv, "ud2a"sv, "int3"sv};
/// A relative jump or call reaches no further.
constexpr Address longestJump = Address{1} << 31;

Control controlOf(std::string_view mnemonic)
{
    if (mnemonic.starts_with("jmp"))
        return Control::Jump;
    if (mnemonic.starts_with('j') || mnemonic.starts_with("loop") || mnemonic.starts_with("xbegin"))
        return Control::Branch;
    if (mnemonic.starts_with("call"))
        return Control::Call;
    if (mnemonic.starts_with("ret"))
        return Control::Return;
    return isOneOf(mnemonic, halts) ? Control::Halt : Control::Next;
}

std::optional<Address> targetOf(const Instruction& instruction, std::string_view operands)
{
    std::string_view last = takeLastWord(operands);
    if (last.starts_with("0x0x")) // As some builds of JDK 8 print an address within a stub.
        last.remove_prefix(2);
    auto target = numberValue(last);
    if (target && !last.starts_with("0x") && !last.ends_with('h')) {
        // Zing prints a decimal displacement, and the address in a comment.
        std::string_view comment = trimmedLeft(after(before(instruction.comments, "\n"), ";"));
        target = takeHex(comment);
    }
    // An address out of reach is one that the end of the log cut short.
    if (target && std::max(*target, instruction.address) - std::min(*target, instruction.address) > longestJump)
        return std::nullopt;
    return target;
}

/// LLVM prints `jl -0xa` where others print the target.
std::optional<std::int32_t> displacementOf(const Instruction& instruction, std::string_view operand)
{
    // No jump within a method goes further, and no JVM puts its code this low.
    constexpr std::int64_t lowestCode = std::int64_t{1} << 24;
    const auto value =
        numberValue(operand).transform([](std::uint64_t bits) { return static_cast<std::int64_t>(bits); });
    if (!value || !std::in_range<std::int32_t>(*value) ||
        (*value >= lowestCode && instruction.address < 2 * longestJump) ||
        std::cmp_less(instruction.address, lowestCode))
        return std::nullopt;
    // An address that was cut short begins with zeros, or as the instruction's own does.
    constexpr std::size_t fewestDigits = 4;
    const bool isCutAddress =
        take(operand, "0x") && ((operand.size() > 1 && operand.starts_with('0')) ||
                                (operand.size() >= fewestDigits &&
                                 QByteArray::number(instruction.address, 16).startsWith(QByteArrayView(operand))));
    return isCutAddress ? std::nullopt : std::optional(static_cast<std::int32_t>(*value));
}

class X86 final : public InstructionSet
{
public:
    explicit X86(int bits)
        : m_bits(bits)
    {
    }

    QString name() const override { return m_bits == 64 ? u"x86-64"_s : u"x86"_s; }

    std::optional<Register> registerNamed(std::string_view word) const override
    {
        const auto named = x86Register(word);
        return named && named->bank != Bank::Vector && named->bits > m_bits ? std::nullopt : named;
    }

    bool isTypical(const Operation& operation) const override
    {
        const std::string_view operands = operation.operands;
        return m_bits == 32 && (operands.contains("(%e") || operands.contains("[e") || operands.contains("esp"));
    }
    Semantics semanticsOf(const Operation& operation) const override { return x86Semantics(operation); }
    std::optional<std::vector<Register>> sideEffectsOf(const Operation& operation,
                                                       const Semantics& semantics) const override
    {
        return x86SideEffects(operation, semantics);
    }
    std::optional<Register> threadRegister() const override { return registerNamed("r15"); }
    std::optional<Register> heapBaseRegister() const override { return registerNamed("r12"); }

    Operation decode(const Instruction& instruction) const override
    {
        Operation operation = splitOperation(instruction.text, "#");
        std::string_view last = operation.mnemonic;
        while ((isOneOf(last, prefixes) || last.starts_with("rex")) && !operation.operands.empty()) {
            last = takeWord(operation.operands);
            operation.operands = trimmedLeft(operation.operands);
            operation.mnemonic = std::string_view(operation.mnemonic.begin(), last.end());
        }
        operation.control = controlOf(last);
        operation.isPadding =
            last.starts_with("nop") || (last.starts_with("xchg") && isOneOf(operation.operands, idleExchanges));
        if ((operation.isJump() || operation.control == Control::Call) && isDirect(operation.operands)) {
            // Zing prints a displacement too, but adds the address in a comment.
            if (!trimmedLeft(instruction.comments).starts_with("; 0x"))
                operation.displacement = displacementOf(instruction, operation.operands);
            if (!operation.displacement)
                operation.target = targetOf(instruction, operation.operands);
            operation.targetText = operation.operands;
        }
        return operation;
    }

    bool loadsTrapRequest(const Operation& operation) const override
    {
        if (operation.mnemonic != "mov" && operation.mnemonic != "movl")
            return false;
        // The second argument of a C call: Windows has its own convention.
        static constexpr std::array arguments{"%esi"sv, "esi"sv, "%edx"sv, "edx"sv};
        const std::string_view first = trimmed(before(operation.operands, ","));
        const std::string_view second = trimmed(after(operation.operands, ","));
        return (isOneOf(second, arguments) && isTrapRequest(numberValue(first))) ||
               (isOneOf(first, arguments) && isTrapRequest(numberValue(second)));
    }

private:
    bool isDirect(std::string_view operands) const
    {
        return !operands.empty() && !operands.starts_with('*') && !operands.contains('[') &&
               !isRegister(takeLastWord(operands));
    }

    int m_bits;
};

} // namespace

const InstructionSet& x86Set()
{
    static const X86 set(64);
    return set;
}

const InstructionSet& x86Set32()
{
    static const X86 set(32);
    return set;
}

} // namespace asmheat
