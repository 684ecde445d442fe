#pragma once

#include "core/support/ranges.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace asmheat {

/// The width of a vector whose size only the processor knows, as with SVE. It is wider than any other.
inline constexpr int scalableBits = 1 << 12;

enum class Bank : std::uint8_t { General, Vector, Stack, ProgramCounter, Special };

/// `%eax` and `%rax` have the same bank and number.
struct Register
{
    Bank bank = Bank::General;
    int number = 0;
    int bits = 0;

    bool aliases(const Register& other) const { return bank == other.bank && number == other.number; }
};

enum class OperandKind : std::uint8_t { Other, Register, Immediate, Memory };

struct Operand
{
    OperandKind kind = OperandKind::Other;
    /// As printed.
    std::string_view text;
    /// The register itself, or the base of an address.
    std::optional<Register> base;
    std::optional<Register> index;
    /// The constant, or the displacement.
    std::int64_t value = 0;
    /// Whatever else sets it apart, in one spelling: a scale, an extension, a size.
    std::string modifier;

    bool hasBaseIn(Bank bank) const { return base && base->bank == bank; }
    bool hasBase(const Register& reg) const { return base && base->aliases(reg); }
    bool hasIndex(const Register& reg) const { return index && index->aliases(reg); }
    bool isOnStack() const { return kind == OperandKind::Memory && hasBaseIn(Bank::Stack); }
};

/// What a conditional jump tests.
struct Condition
{
    /// The same number for a condition and its opposite, such as `jl` and `jge`.
    int test = 0;
    bool isNegated = false;

    /// Signed order is how Java's loops end, where HotSpot's range checks use unsigned order.
    bool isSignedOrder() const { return test == 1 || test == 2; }
    bool operator==(const Condition&) const = default;
};

/// `names` lists each condition followed by its opposite, starting with equality and then the two signed orders.
inline std::optional<Condition> conditionAmong(std::span<const std::string_view> names, std::string_view name)
{
    return indexOf(names, name).transform([](int index) { return Condition{index / 2, index % 2 == 1}; });
}

/// What an instruction does, free of its disassembler's spelling.
struct Semantics
{
    /// Without the condition of a jump. Every instruction set calls these `add`, `sub`, `cmp` and `mov`.
    std::string name;
    std::optional<Condition> condition;
    /// Destination first, and without the target of a direct jump or call.
    std::vector<Operand> operands;
    /// Zero unless it works on several elements at once.
    int vectorBits = 0;
    /// How many of the first operands are registers that it writes.
    int writes = 0;
    /// What it writes depends on what that register held before.
    bool readsDestination = false;
    bool stores = false;
    bool isConditionalMove = false;
    /// It leaves the result of an earlier comparison as it is.
    bool keepsFlags = false;
    /// It puts more bits into the constant that the instruction before began.
    bool continuesConstant = false;

    std::span<const Operand> written() const { return std::span(operands).first(writes); }
    /// The first register that it writes.
    std::optional<Register> result() const { return writes > 0 ? operands.front().base : std::nullopt; }
    int resultBits() const { return result().value_or(Register()).bits; }
    /// Null where it has no such operand.
    const Operand* first(OperandKind kind) const
    {
        const auto found = std::ranges::find(operands, kind, &Operand::kind);
        return found == operands.end() ? nullptr : &*found;
    }
};

} // namespace asmheat
