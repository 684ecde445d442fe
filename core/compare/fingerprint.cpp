#include "core/compare/fingerprint.h"

#include "core/read/jmh/comments.h"
#include "core/support/text.h"

#include <QHash>

#include <array>

namespace asmheat {

namespace {

bool hasRelocation(const Instruction& instruction)
{
    using namespace std::string_view_literals;
    static constexpr std::array kinds{"{oop"sv, "{metadata"sv, "_word}"sv, "{runtime_call"sv, "; 0x"sv};
    return std::ranges::any_of(kinds,
                               [&instruction](std::string_view kind) { return instruction.comments.contains(kind); });
}

/// Not every pointer has a comment: the card table's base has none.
bool looksLikePointer(std::int64_t value, Address here)
{
    constexpr std::int64_t nearby = 1 << 24;
    const bool isNearCode = here > 16 * nearby && static_cast<Address>(value) - here + nearby < 2 * nearby;
    const bool isInUserSpace = value >> 32 > 0 && value >> 48 == 0;
    return isNearCode || (isInUserSpace && (value % 8 == 0 || value >> 40 == 0x7f));
}

/// AArch64 builds a constant from 16-bit pieces. Three make an address; a number that large would take four.
bool isPieceOfPointer(const MachineCode& code, int instruction)
{
    constexpr int mostPieces = 4;
    const auto continues = [&code](int index) {
        const auto& operations = code.operations;
        return index > 0 && index < countOf(operations) && operations[index].mnemonic.starts_with("mov") &&
               operations[index].operands.contains('#') && code.isa->semanticsOf(operations[index]).continuesConstant;
    };
    IndexRange pieces{instruction, instruction + 1};
    while (pieces.size() < mostPieces && continues(pieces.begin))
        --pieces.begin;
    while (pieces.size() < mostPieces && continues(pieces.end))
        ++pieces.end;
    return pieces.size() == 3 || hasRelocation(code.compilation.instructions[pieces.begin]);
}

/// Its meaning, without the values of pointers.
Semantics normalised(const MachineCode& code, int instruction)
{
    Semantics semantics = code.semanticsAt(instruction);
    const bool holdsPointer = isPieceOfPointer(code, instruction);
    for (Operand& operand : semantics.operands) {
        const bool isPooled = operand.kind == OperandKind::Memory && !operand.index &&
                              (!operand.base || operand.base->bank == Bank::ProgramCounter);
        const bool isPointer = operand.kind == OperandKind::Immediate &&
                               (holdsPointer || looksLikePointer(operand.value, code.addressOf(instruction)));
        if (isPooled || isPointer)
            operand = {.kind = operand.kind, .text = operand.text, .modifier = "pointer"};
    }
    return semantics;
}

std::size_t hashOfRegister(const std::optional<Register>& reg, bool seesRegisters)
{
    return reg ? qHashMulti(1, std::to_underlying(reg->bank), reg->bits, seesRegisters ? reg->number : 0) : 0;
}

std::size_t hashOfOperand(const Semantics& semantics, const Operand& operand, bool seesRegisters)
{
    // `sub $0x30,%rsp` counts as a choice of stack slots too, since the frame's size follows from it.
    const Operand& first = semantics.operands.front();
    const bool isSlot =
        operand.hasBaseIn(Bank::Stack) || (first.kind == OperandKind::Register && first.hasBaseIn(Bank::Stack));
    return qHashMulti(0, std::to_underlying(operand.kind), hashOfRegister(operand.base, seesRegisters),
                      hashOfRegister(operand.index, seesRegisters), isSlot && !seesRegisters ? 0 : operand.value,
                      QByteArrayView(operand.modifier));
}

std::size_t originOf(const Instruction& instruction)
{
    if (!instruction.comments.contains("; -"))
        return 0;
    const Comments comments = parseComments(instruction);
    if (comments.frames.empty())
        return 0;
    // Without the class, the same code in another benchmark's generated class still matches.
    const std::string_view method = comments.frames.front().method;
    return qHashMulti(1, QByteArrayView(method.substr(method.rfind(':') + 1)),
                      comments.frames.front().bci.value_or(-2));
}

} // namespace

std::vector<Fingerprint> fingerprintsOf(const MachineCode& code)
{
    std::vector<Fingerprint> fingerprints;
    fingerprints.reserve(code.operations.size());
    for (const int index : indicesOf(code.operations)) {
        const Semantics semantics = normalised(code, index);
        // `sub $0x30,%rsp` builds a frame, and must not match a `sub` of the program's.
        const bool movesStack = semantics.writes > 0 && semantics.operands.front().base->bank == Bank::Stack;
        const std::size_t family = qHashMulti(0, QByteArrayView(semantics.name), movesStack);
        const std::size_t tested = qHashMulti(family, semantics.condition ? semantics.condition->test : -1);
        Fingerprint print{tested, tested, family, originOf(code.compilation.instructions[index]), semantics.condition};
        for (const Operand& operand : semantics.operands) {
            print.exact = qHashMulti(print.exact, hashOfOperand(semantics, operand, true));
            print.loose = qHashMulti(print.loose, hashOfOperand(semantics, operand, false));
        }
        fingerprints.push_back(print);
    }
    return fingerprints;
}

std::vector<std::string_view> differingParts(const MachineCode& code, int instruction, const MachineCode& otherCode,
                                             int other, bool seesRegisters)
{
    const Semantics own = normalised(code, instruction);
    const Semantics theirs = normalised(otherCode, other);
    const Operation& operation = code.operations[instruction];
    if (own.name != theirs.name || own.condition != theirs.condition)
        return {operation.mnemonic};
    std::vector<std::string_view> parts;
    for (const int index : indicesOf(own.operands)) {
        if (index >= countOf(theirs.operands) || hashOfOperand(own, own.operands[index], seesRegisters) !=
                                                     hashOfOperand(theirs, theirs.operands[index], seesRegisters))
            parts.push_back(own.operands[index].text);
    }
    if (own.operands.empty())
        parts.push_back(operation.targetText);
    return parts;
}

} // namespace asmheat
