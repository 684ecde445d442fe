#include "core/code/idioms/rules.h"

#include "core/support/scan.h"

namespace asmheat {

IdiomLabeller::IdiomLabeller(const MachineCode& code)
    : InstructionWindow(code)
    , labels(code.operations.size())
    , traps(findTraps(*this))
{
    for (const int index : indicesOf(code.operations)) {
        const Semantics& own = semantics(index);
        const bool isTransfer = is(index, {"movd", "movq", "vmovd", "vmovq", "fmov"}) && memoryOf(index) == nullptr;
        for (const int position : indicesOf(own.operands)) {
            const Register reg = own.operands[position].base.value_or(Register{Bank::Special});
            if (reg.bank == Bank::General && position < own.writes)
                writtenGeneral.set(reg.number % writtenGeneral.size());
            if (reg.bank == Bank::Vector && !isTransfer)
                computedVector.set(reg.number % computedVector.size());
        }
        if (comments(index).bytecode == "getfield isDone" && is(index, {"movzx", "ldrb"}) && memoryOf(index) != nullptr)
            isDoneOffset = memoryOf(index)->value;
    }
}

void IdiomLabeller::mark(Idiom idiom, Basis basis, std::initializer_list<std::optional<int>> instructions)
{
    for (const std::optional<int> index : instructions) {
        if (index)
            labels[*index].add(idiom, basis);
    }
}

void IdiomLabeller::markRange(Idiom idiom, Basis basis, IndexRange instructions)
{
    for (const int index : instructions.indices()) {
        if (!operation(index).isPadding)
            labels[index].add(idiom, basis);
    }
}

const Trap* IdiomLabeller::trapBehind(int branch) const
{
    const Trap* jumpedTo = trapAt(traps, code().graph.jumpTarget(branch).value_or(-1));
    return jumpedTo ? jumpedTo : trapAt(traps, below(branch).value_or(-1));
}

std::string_view IdiomLabeller::stubBehind(int branch) const
{
    constexpr int longestStub = 5;
    const int first = code().graph.jumpTarget(branch).value_or(countOf(labels));
    // The target may be far away, so this must not go through the window.
    for (const int index : IndexRange{first, first + longestStub}.within(code().compilation.all()).indices()) {
        if (operation(index).control != Control::Next)
            return before(after(code().compilation.instructions[index].comments, "{runtime_call "), "}");
    }
    return {};
}

} // namespace asmheat
