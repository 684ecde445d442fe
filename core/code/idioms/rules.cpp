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
            if (reg.bank == Bank::General && position < own.writes && !isBorrowed(index, reg))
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
    const Trap* jumpedTo = trapAt(traps, endOfPath(code().graph.jumpTarget(branch)).value_or(-1));
    return jumpedTo ? jumpedTo : trapAt(traps, endOfPath(below(branch)).value_or(-1));
}

bool IdiomLabeller::mayLeadToTrap(int branch) const
{
    return !code().graph.jumpTarget(branch) || trapBehind(branch) != nullptr;
}

/// Checks that share a trap each have a few instructions of their own on the way to it:
///     L1: add  $0x2,%edi
///         jmp  L3
///     L2: inc  %edi
///     L3: mov  $0xffffffe4,%esi
std::optional<int> IdiomLabeller::endOfPath(std::optional<int> start) const
{
    std::optional<int> at = start;
    for (int steps = 0; at && steps < reach && !trapAt(traps, *at); ++steps) {
        const Control control = operation(*at).control;
        if (control != Control::Next && control != Control::Jump)
            break;
        at = control == Control::Jump ? code().graph.jumpTarget(*at) : below(*at);
    }
    return at;
}

/// Whether the thread's register is written only between saving and restoring it, as in ZGC's store barrier:
///     push %r15
///     mov  0x338(%r10),%r15
///     pop  %r15
bool IdiomLabeller::isBorrowed(int index, const Register& reg) const
{
    constexpr int longestLoan = 12;
    if (!reg.aliases(code().isa->threadRegister().value_or(Register{Bank::Special})))
        return false;
    const auto pushes = [&](int at) { return is(at, {"push"}) && uses(at, reg); };
    const auto pops = [&](int at) { return is(at, {"pop"}) && uses(at, reg); };
    const auto first = findAbove(index, longestLoan, pushes);
    // The end of the listing may hide the `pop`.
    return first && findBelow(*first, longestLoan, [&](int at) {
               return pops(at) || (!below(at) && operation(at).control == Control::Next);
           });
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
