#include "core/code/flow/operations.h"

#include "core/read/jmh/lines.h"

namespace asmheat {

namespace {

/// A displacement counts from the next instruction. Where that is not printed, the jump has one of two lengths, and
/// the target is known if just one of them leads to an instruction.
std::optional<Address> displacedTarget(const Compilation& compilation, int index, const Operation& jump)
{
    const std::int32_t displacement = jump.displacement.value_or(0);
    const auto from = [displacement](Address end) { return end + static_cast<Address>(std::int64_t{displacement}); };
    if (index < compilation.all().last() && !compilation.gapBefore[index + 1])
        return from(compilation.instructions[index + 1].address);
    const Address address = compilation.instructions[index].address;
    const Address ofShort = from(address + 2);
    const Address ofLong = from(address + (jump.control == Control::Branch ? 6 : 5));
    if (jump.control == Control::Call || !std::in_range<std::int8_t>(displacement))
        return ofLong;
    if (compilation.indexOf(ofShort).has_value() == compilation.indexOf(ofLong).has_value())
        return std::nullopt;
    return compilation.indexOf(ofShort) ? ofShort : ofLong;
}

void resolveDisplacements(std::vector<Operation>& operations, const Compilation& compilation)
{
    // One disassembler prints all jumps alike, so among addresses a small number is one that was cut short.
    if (std::ranges::any_of(operations, [](const Operation& each) { return each.isJump() && each.target; }))
        return;
    for (const int index : indicesOf(operations)) {
        if (operations[index].displacement)
            operations[index].target = displacedTarget(compilation, index, operations[index]);
    }
}

/// Graal puts a switch's table right behind its jump, where the disassembler reads it as instructions:
///     cmp  $0x17,%ecx
///     ja   <default>
///     lea  0xc(%rip),%r9
///     movslq (%r9,%rcx,4),%rcx
///     add  %rcx,%r9
///     jmp  *%r9
void skipJumpTables(std::vector<Operation>& operations, const Compilation& compilation, const InstructionSet& isa)
{
    constexpr int reach = 8;
    constexpr std::int64_t mostCases = 1 << 16;
    for (const int jump : indicesOf(operations)) {
        if (!operations[jump].isIndirectJump())
            continue;
        std::optional<Address> table;
        std::optional<std::int64_t> lastCase;
        for (const int index : IndexRange{std::max(0, jump - reach), jump}.indices()) {
            const Semantics own = isa.semanticsOf(operations[index]);
            const Operand last = own.operands.empty() ? Operand() : own.operands.back();
            if (own.name == "cmp" && last.kind == OperandKind::Immediate)
                lastCase = std::clamp<std::int64_t>(last.value, 0, mostCases);
            else if (own.name == "lea" && last.hasBaseIn(Bank::ProgramCounter))
                table = compilation.instructions[index + 1].address + static_cast<Address>(last.value);
        }
        if (!table || !lastCase || *table - compilation.instructions[jump].address > reach)
            continue;
        const Address end = *table + 4 * static_cast<Address>(*lastCase + 1);
        for (int index = jump + 1; index < countOf(operations) && compilation.instructions[index].address < end;
             ++index)
            operations[index] = {.mnemonic = operations[index].mnemonic,
                                 .operands = operations[index].operands,
                                 .control = Control::Halt};
    }
}

/// The rest of an instruction that was not decoded is printed as other instructions:
///     .byte 0x62
///     xchg %ecx,%eax
///     jle  0x7f220001014e     ; no jump, but part of an AVX-512 load
/// The doubt lasts for the length of the longest instruction, or up to a sample, which only a real one can have.
void doubtAfterUndecodedBytes(std::vector<Operation>& operations, const Compilation& compilation)
{
    constexpr Address longestX86Instruction = 15;
    Address doubtEnd = 0;
    bool isReached = true;
    for (const int index : indicesOf(operations)) {
        const Instruction& instruction = compilation.instructions[index];
        const bool hasSample = compilation.heat.at(index, 0).has_value();
        const bool isUndecoded = isUndecodedByte(instruction.text);
        // After a jump or a return, such a byte is data or filling.
        if (isUndecoded && (isReached || hasSample))
            doubtEnd = instruction.address + longestX86Instruction;
        else if (hasSample)
            doubtEnd = 0;
        Operation& own = operations[index];
        if (instruction.address < doubtEnd)
            own = {.mnemonic = own.mnemonic, .operands = own.operands, .aside = own.aside, .isDoubtful = true};
        if (!isUndecoded)
            isReached = own.control == Control::Next || own.control == Control::Branch || own.control == Control::Call;
    }
}

} // namespace

std::vector<Operation> operationsOf(const Compilation& compilation, const InstructionSet& isa)
{
    std::vector<Operation> operations;
    operations.reserve(compilation.instructions.size());
    for (const Instruction& instruction : compilation.instructions)
        operations.push_back(compilation.isHexDump ? Operation{.operands = instruction.text} : isa.decode(instruction));
    skipJumpTables(operations, compilation, isa);
    doubtAfterUndecodedBytes(operations, compilation);
    resolveDisplacements(operations, compilation);
    return operations;
}

std::optional<int> lineOfLostStep(const Report& report)
{
    for (const int index : indicesOf(report.regions)) {
        if (const Region& region = report.regions[index];
            !region.undecodedLine || region.isRecovered || region.instructions.empty())
            continue;
        const Compilation compilation = mergeRegions(report, {index});
        const std::vector<Operation> operations = operationsOf(compilation, instructionSetOf(compilation.instructions));
        if (const auto first = std::ranges::find_if(operations, &Operation::isDoubtful); first != operations.end())
            return compilation.instructions[first - operations.begin()].line;
    }
    return std::nullopt;
}

} // namespace asmheat
