#pragma once

#include "core/code/isa/semantics.h"
#include "core/model/region.h"

#include <span>

namespace asmheat {

/// Where execution goes after an instruction.
enum class Control : std::uint8_t { Next, Call, Branch, Jump, Return, Halt };

/// An instruction's text, taken apart. The views point into that text.
struct Operation
{
    /// With its prefixes: `lock addl`.
    std::string_view mnemonic;
    std::string_view operands;
    /// The disassembler's own aside: `# 0x7fdccd223000`, `// #11832`.
    std::string_view aside;
    Control control = Control::Next;
    /// It does nothing, and is there to align what follows.
    bool isPadding = false;
    /// It follows a byte that the disassembler could not decode, and may be the rest of that instruction.
    bool isDoubtful = false;
    /// Of a direct jump or call.
    std::optional<Address> target;
    /// Where the disassembler prints no target: its distance from the end of this instruction.
    std::optional<std::int32_t> displacement;
    /// The end of `operands` that names the target, by address or by symbol.
    std::string_view targetText;

    bool isJump() const { return control == Control::Branch || control == Control::Jump; }
    bool isIndirectJump() const { return control == Control::Jump && targetText.empty(); }
};

enum class TokenKind : std::uint8_t { Register, Number, Word, Punctuation, Blank };

struct Token
{
    TokenKind kind;
    std::string_view text;
};

/// All that asmheat knows about one instruction set, in every disassembler's spelling. By itself it is an unknown set,
/// which still splits mnemonics from operands.
class InstructionSet
{
public:
    InstructionSet() = default;
    Q_DISABLE_COPY_MOVE(InstructionSet)
    virtual ~InstructionSet() = default;

    /// As in `dump`. Empty for an unknown one.
    virtual QString name() const { return {}; }
    virtual std::optional<Register> registerNamed(std::string_view /*word*/) const { return std::nullopt; }
    /// Whether the instruction tells this set from others whose registers have the same names.
    virtual bool isTypical(const Operation& /*operation*/) const { return false; }
    virtual Operation decode(const Instruction& instruction) const;
    /// The same for every spelling of the instruction.
    virtual Semantics semanticsOf(const Operation& operation) const;
    /// Whether it loads the constant that HotSpot passes to an uncommon trap, a call that never returns.
    virtual bool loadsTrapRequest(const Operation& /*operation*/) const { return false; }

    /// The registers that it changes besides `Semantics::writes`. For a call, those of its result. Absent for a set
    /// where that is not known.
    virtual std::optional<std::vector<Register>> sideEffectsOf(const Operation& /*operation*/,
                                                               const Semantics& /*semantics*/) const
    {
        return std::nullopt;
    }

    /// Where HotSpot keeps the current thread. Absent for a set whose idioms are known by their comments alone.
    virtual std::optional<Register> threadRegister() const { return std::nullopt; }
    /// Where it keeps the base of compressed pointers, if it compresses them.
    virtual std::optional<Register> heapBaseRegister() const { return std::nullopt; }

    bool isRegister(std::string_view word) const { return registerNamed(word).has_value(); }
    std::vector<Token> tokenize(std::string_view operands) const;

protected:
    /// All but the target. Each is like `x1`, `#0x10`, `[x8,w17,sxtw #3]!` or `8(sp)`, or a modifier such as `lsl #16`.
    std::vector<Operand> plainOperandsOf(const Operation& operation) const;
};

/// The set whose registers the instructions use.
const InstructionSet& instructionSetOf(std::span<const Instruction> instructions);

// For the instruction sets' own use:

/// Splits `text` at its first blank, and before `asideMark`.
Operation splitOperation(std::string_view text, std::string_view asideMark);

/// `0x1f`, `1fh`, `31` or `-0x1f`, after any `$` or `#`. Negative values wrap around.
std::optional<std::uint64_t> numberValue(std::string_view word);

/// As a signed number, whether the disassembler printed 32 or 64 bits of it.
std::int64_t signedValue(std::uint64_t value);

/// Splits at the commas that are outside any brackets.
std::vector<std::string_view> splitOperands(std::string_view operands);

/// For `r12` and the like: `prefix`, and a number below `limit`.
std::optional<Register> numberedIn(Bank bank, std::string_view word, std::string_view prefix, int limit, int bits);

/// Whether a constant is one of HotSpot's trap requests, which are small negative 32-bit numbers.
bool isTrapRequest(std::optional<std::uint64_t> constant);

} // namespace asmheat
