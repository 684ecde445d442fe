#include "core/code/isa/instruction_set.h"

#include "core/code/isa/known_sets.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

bool isWordCharacter(char c)
{
    return isLetter(c) || isDigit(c) || c == '_' || c == '.' || !isAscii(c);
}

std::string_view takeToken(std::string_view& text)
{
    const std::string_view start = text;
    if (takeWhile(text, isBlank).empty()) {
        if (!take(text, "%") && !take(text, "$"))
            take(text, "#");
        take(text, "-");
        if (takeWhile(text, isWordCharacter).empty())
            text = start.substr(1);
    }
    return start.substr(0, start.size() - text.size());
}

Operand plainOperand(const InstructionSet& set, std::string_view text)
{
    Operand operand{.text = text};
    int numbers = 0;
    for (const Token& token : set.tokenize(text)) {
        if (token.kind == TokenKind::Register) {
            (operand.base ? operand.index : operand.base) = set.registerNamed(token.text);
            operand.modifier += after(token.text, ".");
        } else if (token.kind == TokenKind::Number) {
            operand.value = signedValue(numberValue(token.text).value_or(0));
            ++numbers;
        } else if (token.kind == TokenKind::Word || token.text == "!") {
            operand.modifier += token.text;
        }
    }
    if (text.starts_with('[') || text.contains('('))
        operand.kind = OperandKind::Memory;
    else if (operand.base)
        operand.kind = OperandKind::Register;
    else if (numbers > 0 && operand.modifier.empty())
        operand.kind = OperandKind::Immediate;
    return operand;
}

int votesFor(const InstructionSet& set, std::span<const Instruction> instructions)
{
    constexpr std::size_t sample = 32;
    const std::size_t stride = std::max<std::size_t>(1, instructions.size() / sample);
    int votes = 0;
    for (const Instruction& instruction : instructions | std::views::stride(stride)) {
        const Operation operation = splitOperation(instruction.text, "//");
        const auto registers = std::ranges::count(set.tokenize(operation.operands), TokenKind::Register, &Token::kind);
        votes += static_cast<int>(registers) + (registers > 0 && set.isTypical(operation) ? 1 : 0);
    }
    return votes;
}

} // namespace

Operation InstructionSet::decode(const Instruction& instruction) const
{
    return splitOperation(instruction.text, "//");
}

Semantics InstructionSet::semanticsOf(const Operation& operation) const
{
    Semantics semantics{.name = std::string(operation.mnemonic)};
    for (const std::string_view text : splitOperands(operation.operands))
        semantics.operands.push_back({.text = text, .modifier = std::string(text)});
    return semantics;
}

std::vector<Token> InstructionSet::tokenize(std::string_view operands) const
{
    std::vector<Token> tokens;
    while (!operands.empty()) {
        const std::string_view text = takeToken(operands);
        TokenKind kind = TokenKind::Word;
        if (isBlank(text.front()))
            kind = TokenKind::Blank;
        else if (isRegister(text))
            kind = TokenKind::Register;
        else if (numberValue(text))
            kind = TokenKind::Number;
        else if (!isWordCharacter(text.back()))
            kind = TokenKind::Punctuation;
        tokens.push_back({kind, text});
    }
    return tokens;
}

std::vector<Operand> InstructionSet::plainOperandsOf(const Operation& operation) const
{
    const std::string_view all = operation.operands.substr(0, operation.operands.size() - operation.targetText.size());
    return mapped(splitOperands(trimmedRight(all)), std::bind_front(plainOperand, std::cref(*this)));
}

const InstructionSet& instructionSetOf(std::span<const Instruction> instructions)
{
    static const InstructionSet unknown;
    const InstructionSet* best = &unknown;
    int mostVotes = 0;
    for (const InstructionSet* set : knownSets()) {
        if (const int votes = votesFor(*set, instructions); votes > mostVotes) {
            best = set;
            mostVotes = votes;
        }
    }
    return *best;
}

Operation splitOperation(std::string_view text, std::string_view asideMark)
{
    text = text.substr(0, longestText);
    std::string_view code = before(text, asideMark);
    const std::string_view aside = text.substr(code.size());
    const std::string_view mnemonic = takeWord(code);
    return {.mnemonic = mnemonic, .operands = trimmed(code), .aside = aside};
}

std::optional<std::uint64_t> numberValue(std::string_view word)
{
    if (!take(word, "$"))
        take(word, "#");
    const bool isNegative = take(word, "-");
    if (word.empty() || !isDigit(word.front()))
        return std::nullopt;
    const bool hasSuffix = word.ends_with('h');
    word.remove_suffix(hasSuffix ? 1 : 0);
    const auto value = takeInteger<std::uint64_t>(
        word, hasSuffix || take(word, "0x...") || take(word, "0x…") || take(word, "0x") ? 16 : 10);
    if (!value || !word.empty())
        return std::nullopt;
    return isNegative ? 0 - *value : *value;
}

std::int64_t signedValue(std::uint64_t value)
{
    return value <= std::numeric_limits<std::uint32_t>::max() ? static_cast<std::int32_t>(value)
                                                              : static_cast<std::int64_t>(value);
}

std::vector<std::string_view> splitOperands(std::string_view operands)
{
    std::vector<std::string_view> parts;
    while (!operands.empty()) {
        int depth = 0;
        parts.push_back(trimmed(takeWhile(operands, [&depth](char c) {
            depth += (c == '(' || c == '[' || c == '{' ? 1 : 0) - (c == ')' || c == ']' || c == '}' ? 1 : 0);
            return c != ',' || depth > 0;
        })));
        take(operands, ",");
    }
    return parts;
}

std::optional<Register> numberedIn(Bank bank, std::string_view word, std::string_view prefix, int limit, int bits)
{
    const int number = take(word, prefix) && isDigits(word) ? takeInteger(word).value_or(limit) : limit;
    return number < limit ? std::optional(Register{bank, number, bits}) : std::nullopt;
}

bool isTrapRequest(std::optional<std::uint64_t> constant)
{
    // Eight bits of reason and action, inverted; Graal adds a debug id above them.
    constexpr std::int32_t lowest = -512;
    const auto request = static_cast<std::int32_t>(constant.value_or(0));
    return request < -1 && request >= lowest;
}

} // namespace asmheat
