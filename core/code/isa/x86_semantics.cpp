#include "core/code/isa/x86_semantics.h"

#include "core/code/isa/known_sets.h"
#include "core/support/scan.h"

namespace asmheat {

namespace {

using namespace std::string_view_literals;
using Alias = std::pair<std::string_view, std::string_view>;

Register generalRegister(int number, int bits)
{
    constexpr int stackPointer = 4;
    return {number == stackPointer ? Bank::Stack : Bank::General, number, bits};
}

int bitsOfSuffix(char suffix)
{
    const auto position = "bwlq"sv.find(suffix == 'd' ? 'l' : suffix);
    return position == std::string_view::npos ? 0 : 8 << position;
}

std::string_view canonicalX86Condition(std::string_view code)
{
    static constexpr std::array aliases{Alias{"z", "e"},   Alias{"nz", "ne"}, Alias{"nge", "l"}, Alias{"nl", "ge"},
                                        Alias{"ng", "le"}, Alias{"nle", "g"}, Alias{"c", "b"},   Alias{"nae", "b"},
                                        Alias{"nb", "ae"}, Alias{"nc", "ae"}, Alias{"na", "be"}, Alias{"nbe", "a"},
                                        Alias{"pe", "p"},  Alias{"po", "np"}};
    return valueAt(aliases, code).value_or(code);
}

std::optional<Condition> x86Condition(std::string_view code)
{
    static constexpr std::array conditions{"e"sv,  "ne"sv, "l"sv, "ge"sv, "le"sv, "g"sv,  "b"sv, "ae"sv,
                                           "be"sv, "a"sv,  "s"sv, "ns"sv, "o"sv,  "no"sv, "p"sv, "np"sv};
    return conditionAmong(conditions, canonicalX86Condition(code));
}

struct Name
{
    std::string text;
    /// The size of the memory operand, where AT&T puts it into the mnemonic.
    int memoryBits = 0;
};

Name canonicalName(std::string_view mnemonic, bool hasVectorOperand)
{
    static constexpr std::array aliases{Alias{"cltq", "cdqe"},   Alias{"cltd", "cdq"},   Alias{"cqto", "cqo"},
                                        Alias{"cwtl", "cwde"},   Alias{"movabs", "mov"}, Alias{"sal", "shl"},
                                        Alias{"movsxd", "movsx"}};
    static constexpr std::array sized{
        "mov"sv,      "movabs"sv,   "add"sv,       "sub"sv,      "adc"sv,   "sbb"sv,   "and"sv,     "or"sv,
        "xor"sv,      "cmp"sv,      "test"sv,      "lea"sv,      "inc"sv,   "dec"sv,   "neg"sv,     "not"sv,
        "shl"sv,      "sal"sv,      "shr"sv,       "sar"sv,      "rol"sv,   "ror"sv,   "rorx"sv,    "shlx"sv,
        "shrx"sv,     "sarx"sv,     "imul"sv,      "mul"sv,      "idiv"sv,  "div"sv,   "push"sv,    "pop"sv,
        "call"sv,     "jmp"sv,      "ret"sv,       "leave"sv,    "xchg"sv,  "xadd"sv,  "cmpxchg"sv, "bt"sv,
        "bsf"sv,      "bsr"sv,      "bswap"sv,     "popcnt"sv,   "lzcnt"sv, "tzcnt"sv, "andn"sv,    "blsi"sv,
        "blsr"sv,     "blsmsk"sv,   "bzhi"sv,      "pext"sv,     "pdep"sv,  "stos"sv,  "scas"sv,    "crc32"sv,
        "cvtsi2sd"sv, "cvtsi2ss"sv, "vcvtsi2sd"sv, "vcvtsi2ss"sv};
    if (mnemonic.empty())
        return {};
    const std::string_view stem = mnemonic.substr(0, mnemonic.size() - 1);
    const int bits = mnemonic.ends_with('d') ? 0 : bitsOfSuffix(mnemonic.back());
    if (mnemonic.size() == 6 && (mnemonic.starts_with("movz") || mnemonic.starts_with("movs")) && bits > 0 &&
        bitsOfSuffix(mnemonic[4]) > 0)
        return {std::string(mnemonic.substr(0, 4)) + 'x', bitsOfSuffix(mnemonic[4])};
    for (const std::string_view family : {"cmov"sv, "set"sv}) {
        if (!mnemonic.starts_with(family))
            continue;
        const std::string_view code = x86Condition(mnemonic.substr(family.size())) ? mnemonic : stem;
        return {std::string(family).append(canonicalX86Condition(after(code, family)))};
    }
    const bool isVectorMove = mnemonic == "movq" && hasVectorOperand;
    if (bits > 0 && !isVectorMove && isOneOf(stem, sized) && !isOneOf(mnemonic, sized))
        return {std::string(valueAt(aliases, stem).value_or(stem)), bits};
    return {std::string(valueAt(aliases, mnemonic).value_or(mnemonic))};
}

struct ParsedOperand
{
    Operand operand;
    /// From Intel's `dword ptr`.
    int memoryBits = 0;
};

int bitsOfSizeWord(std::string_view word)
{
    static constexpr std::array lower{"byte"sv, "word"sv, "dword"sv, "qword"sv};
    static constexpr std::array upper{"BYTE"sv, "WORD"sv, "DWORD"sv, "QWORD"sv};
    const auto position = indexOf(lower, word).or_else([word] { return indexOf(upper, word); });
    return position ? 8 << *position : 0;
}

OperandKind kindOf(const Operand& operand, bool isAtt)
{
    if (operand.text.find_first_of("([:") != std::string_view::npos ||
        (isAtt && !operand.base && !operand.text.starts_with('$')))
        return OperandKind::Memory;
    return operand.base ? OperandKind::Register : OperandKind::Immediate;
}

void addRegister(Operand& operand, std::optional<Register> named, bool followsComma)
{
    const bool isSegment = named && named->bank == Bank::Special && operand.text.contains(':');
    if (!isSegment)
        (operand.base || followsComma ? operand.index : operand.base) = named;
}

/// `r8` to `r31`, with their size.
std::optional<Register> numberedRegister(std::string_view word)
{
    const int bits = word.back() == 'l' ? 8 : bitsOfSuffix(word.back());
    word.remove_suffix(bits > 0 ? 1 : 0);
    const auto named = numberedIn(Bank::General, word, "r", 32, bits > 0 ? bits : 64);
    return named && named->number >= 8 ? named : std::nullopt;
}

/// `-0x10(%r8,%r9,4)`, `dword ptr [r8+r9*4-10h]`, `$0x1` or `%eax`
ParsedOperand parseOperand(std::string_view text, bool isAtt)
{
    ParsedOperand parsed{.operand = {.text = text}};
    Operand& operand = parsed.operand;

    std::uint64_t scale = 1;
    std::string_view previous;
    for (const Token& token : x86Set().tokenize(before(text, "{"))) {
        if (token.kind == TokenKind::Register) {
            addRegister(operand, x86Register(token.text), previous == ",");
        } else if (token.kind == TokenKind::Number) {
            const std::uint64_t value = numberValue(token.text).value_or(0);
            if (previous == "," || (previous == "*" && !isAtt))
                scale = value;
            else
                operand.value = signedValue(previous == "-" ? 0 - value : value);
        } else {
            parsed.memoryBits = std::max(parsed.memoryBits, bitsOfSizeWord(token.text));
        }
        previous = token.kind == TokenKind::Blank ? previous : token.text;
    }
    operand.kind = kindOf(operand, isAtt);
    if (scale != 1)
        operand.modifier = std::to_string(scale);
    return parsed;
}

bool isPacked(std::string_view name)
{
    static constexpr std::array scalars{"movd"sv, "movq"sv, "cvtsi"sv, "cvtsd"sv, "cvtss"sv,  "cvtts"sv,
                                        "xorp"sv, "pxor"sv, "movap"sv, "andp"sv,  "blendv"sv, "cmpunordp"sv};
    take(name, "v");
    const bool isScalarDouble = (name.ends_with("sd") || name.ends_with("ss")) && !name.starts_with('p');
    return name.starts_with("movdq") || (!isScalarDouble && !startsWithOneOf(name, scalars));
}

void classify(Semantics& semantics)
{
    static constexpr std::array readers{"cmp"sv, "test"sv, "bt"sv,  "push"sv, "call"sv,
                                        "jmp"sv, "idiv"sv, "div"sv, "mul"sv,  "imul"sv};
    auto& operands = semantics.operands;
    semantics.isConditionalMove = semantics.name.starts_with("cmov");
    semantics.stores = !operands.empty() && operands.front().kind == OperandKind::Memory &&
                       !isOneOf(semantics.name, readers) && !semantics.name.starts_with("prefetch") &&
                       !semantics.name.starts_with("nop");
    static constexpr std::array tests{"ucomis"sv, "vucomis"sv, "comis"sv, "vcomis"sv,    "ptest"sv,
                                      "vptest"sv, "kortest"sv, "ktest"sv, "pcmpestri"sv, "vpcmpestri"sv};
    const bool onlyReads = (isOneOf(semantics.name, readers) && (semantics.name != "imul" || operands.size() == 1)) ||
                           startsWithOneOf(semantics.name, tests);
    semantics.writes = !operands.empty() && operands.front().kind == OperandKind::Register && !onlyReads ? 1 : 0;
    static constexpr std::array replacing{"mov"sv, "lea"sv,  "pop"sv,  "set"sv, "lzcnt"sv, "tzcnt"sv,
                                          "cvt"sv, "pmov"sv, "sqrt"sv, "bls"sv, "v"sv};
    static constexpr std::array accumulating{"vfm"sv, "vfnm"sv, "vpternlog"sv, "vpdp"sv, "shld"sv, "shrd"sv};
    semantics.readsDestination =
        semantics.writes > 0 && (startsWithOneOf(semantics.name, accumulating) ||
                                 (operands.size() < 3 && !startsWithOneOf(semantics.name, replacing)));
    static constexpr std::array flagless{"mov"sv, "lea"sv, "nop"sv, "cmov"sv, "set"sv, "prefetch"sv, "v"sv};
    semantics.keepsFlags = startsWithOneOf(semantics.name, flagless) && !startsWithOneOf(semantics.name, tests) &&
                           !semantics.name.starts_with("vtest");
    for (const Operand& operand : operands) {
        // Scalar arithmetic and spills use the 128-bit registers too.
        if (operand.hasBaseIn(Bank::Vector) && (operand.base->bits > 128 || isPacked(semantics.name)))
            semantics.vectorBits = std::max(semantics.vectorBits, operand.base->bits);
    }
    static constexpr std::array shifts{"shl"sv, "shr"sv, "sar"sv, "rol"sv, "ror"sv};
    if (operands.size() == 1 && isOneOf(semantics.name, shifts))
        operands.push_back({.kind = OperandKind::Immediate, .value = 1});
}

} // namespace

std::optional<Register> x86Register(std::string_view word)
{
    static constexpr std::array words{"ax"sv, "cx"sv, "dx"sv, "bx"sv, "sp"sv, "bp"sv, "si"sv, "di"sv};
    static constexpr std::array bytes{"al"sv,  "cl"sv,  "dl"sv, "bl"sv, "spl"sv, "bpl"sv,
                                      "sil"sv, "dil"sv, "ah"sv, "ch"sv, "dh"sv,  "bh"sv};
    static constexpr std::array specials{"cs"sv, "ds"sv, "es"sv, "fs"sv, "gs"sv, "ss"sv, "st"sv, "k0"sv,
                                         "k1"sv, "k2"sv, "k3"sv, "k4"sv, "k5"sv, "k6"sv, "k7"sv};
    take(word, "%");
    if (word.size() < 2)
        return std::nullopt;
    if (word.substr(1).starts_with("mm")) {
        const auto width = "xyz"sv.find(word.front());
        return width == std::string_view::npos ? std::nullopt
                                               : numberedIn(Bank::Vector, word.substr(1), "mm", 32, 128 << width);
    }
    if (word.front() == 'r' && isDigit(word[1]))
        return numberedRegister(word);
    if (word == "rip" || word == "eip")
        return Register{Bank::ProgramCounter, 0, 64};
    const bool isWide = word.size() == 3 && (word.front() == 'r' || word.front() == 'e');
    if (const auto number = indexOf(words, word.substr(isWide ? 1 : 0)))
        return generalRegister(*number, isWide ? 32 << (word.front() == 'r' ? 1 : 0) : 16);
    if (const auto number = indexOf(bytes, word))
        return generalRegister(*number % 8, 8);
    return indexOf(specials, word).transform([](int number) { return Register{Bank::Special, number, 0}; });
}

std::vector<Register> x86SideEffects(const Operation& operation, const Semantics& semantics)
{
    const Register ax = generalRegister(0, 64);
    const Register cx = generalRegister(1, 64);
    const Register dx = generalRegister(2, 64);
    const Register bx = generalRegister(3, 64);
    const Register si = generalRegister(6, 64);
    const Register di = generalRegister(7, 64);
    static constexpr std::array widening{"div"sv, "idiv"sv, "mul"sv, "cdqe"sv, "cwde"sv, "rdtsc"sv};
    static constexpr std::array strings{"stos"sv,  "lods"sv,  "scas"sv,  "movsb"sv,  "movsw"sv,  "movsl"sv,
                                        "movsq"sv, "cmpsb"sv, "cpuid"sv, "rdtscp"sv, "syscall"sv};
    std::string_view name = semantics.name;
    take(name, "lock ");
    if (operation.control == Control::Call)
        return {ax, {Bank::Vector, 0}};
    if (name == "cdq" || name == "cqo")
        return {dx};
    if (isOneOf(name, widening) || (name == "imul" && semantics.operands.size() == 1) || name.starts_with("cmpxchg"))
        return {ax, dx};
    if (name.starts_with("rep ") || startsWithOneOf(name, strings))
        return {ax, cx, dx, bx, si, di};
    if (name.starts_with("loop") || name.ends_with("stri"))
        return {cx};
    std::vector<Register> exchanged;
    for (const Operand& operand : semantics.operands) {
        if ((name == "xchg" || name == "xadd" || name.starts_with("mulx")) && operand.kind == OperandKind::Register)
            exchanged.push_back(*operand.base);
    }
    return exchanged;
}

Semantics x86Semantics(const Operation& operation)
{
    std::string_view prefix = operation.mnemonic;
    const std::string_view mnemonic = takeLastWord(prefix);
    if (const auto condition = operation.control == Control::Branch ? x86Condition(mnemonic.substr(1)) : std::nullopt)
        return {.name = "j", .condition = condition};

    const std::string_view text = operation.targetText.empty() ? operation.operands : std::string_view();
    const bool isAtt = text.contains('%') || text.contains('$');
    auto [name, memoryBits] = canonicalName(mnemonic, text.contains("xmm"));
    Semantics semantics{.name = name};
    for (const std::string_view part : splitOperands(text)) {
        ParsedOperand parsed = parseOperand(part, isAtt);
        memoryBits = std::max(memoryBits, parsed.memoryBits);
        semantics.operands.push_back(std::move(parsed.operand));
    }
    if (isAtt)
        std::ranges::reverse(semantics.operands);
    classify(semantics);

    // Elsewhere a register implies the size, and only some disassemblers repeat it.
    const bool needsSize = name == "movzx" || name == "movsx" ||
                           (operation.control == Control::Next && name != "push" && name != "pop" &&
                            semantics.first(OperandKind::Register) == nullptr);
    for (Operand& operand : semantics.operands) {
        if (operand.kind == OperandKind::Memory && needsSize && !name.starts_with("prefetch"))
            operand.modifier += ':' + std::to_string(memoryBits);
    }
    if (prefix.contains("lock"))
        semantics.name.insert(0, "lock ");
    else if (prefix.contains("rep") && operation.control == Control::Next)
        semantics = {.name = "rep " + name, .stores = name == "stos"};
    return semantics;
}

} // namespace asmheat
