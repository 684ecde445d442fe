// What a method's stack frame costs.

#include "core/code/idioms/rules.h"

namespace asmheat {

namespace {

bool usesStack(const IdiomLabeller& code, int index)
{
    return code.uses(index, {Bank::Stack, 4}) || code.uses(index, {Bank::Stack, 0});
}

bool usesFramePointer(const IdiomLabeller& code, int index)
{
    return std::ranges::any_of(code.semantics(index).operands, [](const Operand& each) {
        return each.text.ends_with("rbp") || each.text == "x29" || each.text == "fp";
    });
}

bool movesStackPointer(const IdiomLabeller& code, int index, std::string_view name)
{
    return code.is(index, {name}) && code.semantics(index).result().value_or(Register()).bank == Bank::Stack;
}

/// A store some pages below the stack pointer, which faults if the stack is nearly full.
bool bangsStack(const IdiomLabeller& code, int index)
{
    constexpr std::int64_t page = 4096;
    const Operand* memory = code.memoryOf(index);
    if (!memory || !code.semantics(index).stores)
        return false;
    return usesStack(code, index)
               ? memory->value <= -page
               : code.is(index, {"str"}) && code.is(index - 1, {"sub"}) && usesStack(code, index - 1) &&
                     code.semantics(index).operands.front().text == "xzr";
}

/// The branch of the entry barrier that begins here. The barrier tells the collector that the method is in use, by
/// comparing a word of the method with one of the thread:
///     cmpl $0x1,0x20(%r15)                  ldr  w8, <the method's word>
///     jne  <slow path>                      ldr  w9, [x28, #0x20]
///                                           cmp  x8, x9
///                                           b.ne <slow path>
std::optional<int> entryBarrierFrom(const IdiomLabeller& code, int index)
{
    // A comparison of one byte is the barrier of a store.
    if (code.is(index, {"cmp"}) && code.threadFieldOf(index) && code.constantOf(index))
        return code.memoryOf(index)->modifier.ends_with(":8") ? std::nullopt : code.branchOf(index);
    const auto word = code.semantics(index).result();
    if (!code.is(index, {"ldr"}) || code.memoryOf(index) != nullptr || !word)
        return std::nullopt;
    const auto test = code.findBelow(index, 10, [&code](int at) { return code.is(at, {"cmp"}); });
    return test && code.threadFieldOf(*test - 1) && code.uses(*test, *word) ? code.branchOf(*test) : std::nullopt;
}

/// The start of a method, which builds its frame:
///     mov  %eax,-0x14000(%rsp) ; is there room on the stack?
///     push %rbp
///     sub  $0x20,%rsp
void prologue(IdiomLabeller& code, int index)
{
    if (!code.isVerifiedEntry(index) && !bangsStack(code, index) &&
        !(code.is(index, {"sub"}) && bangsStack(code, index + 1)))
        return;
    bool hasFrame = false;
    bool hasSavedCaller = false;
    const auto belongs = [&](int at) {
        const bool savesCaller = !hasSavedCaller && usesFramePointer(code, at) &&
                                 (code.is(at, {"push"}) || (code.semantics(at).stores && usesStack(code, at)));
        const bool buildsFrame = !hasFrame && movesStackPointer(code, at, "sub");
        const bool setsFramePointer = usesFramePointer(code, at) && usesStack(code, at) && !code.memoryOf(at);
        if (const auto branch = hasFrame ? entryBarrierFrom(code, at) : std::nullopt)
            code.markRange(Idiom::Prologue, Basis::Evidence, {at, *branch + 1});
        hasSavedCaller = hasSavedCaller || savesCaller;
        hasFrame = hasFrame || buildsFrame;
        return savesCaller || buildsFrame || setsFramePointer || bangsStack(code, at) || bangsStack(code, at + 1) ||
               code.operation(at).isPadding;
    };
    if (belongs(index))
        code.markRange(Idiom::Prologue, Basis::Evidence,
                       {index, code.findBelow(index, 10, std::not_fn(belongs)).value_or(index + 1)});
}

/// The end of a method, which takes its frame down. A poll may come before the return:
///     add  $0x20,%rsp
///     pop  %rbp
///     ret
void epilogue(IdiomLabeller& code, int index)
{
    if (code.operation(index).control != Control::Return)
        return;
    code.findAbove(index, 8, [&](int at) {
        const bool restoresCaller = usesFramePointer(code, at) && (code.is(at, {"pop", "ldp"}));
        if (restoresCaller || code.is(at, {"leave"}) || movesStackPointer(code, at, "add")) {
            code.mark(Idiom::Epilogue, Basis::Evidence, {at, index});
            return false;
        }
        return !code.labels[at].has(Idiom::SafepointPoll);
    });
}

/// Whether a store to the stack is an argument of the next call. Arguments go into the lowest slots, and only when the
/// last register for arguments, `rdi` or `x7`, is in use too.
bool passesArgument(const IdiomLabeller& code, int index)
{
    constexpr std::int64_t lowestSlots = 0x40;
    const auto call =
        code.findBelow(index, 16, [&code](int at) { return code.operation(at).control != Control::Next; });
    if (!code.semantics(index).stores || code.memoryOf(index)->value >= lowestSlots || !call ||
        code.operation(*call).control != Control::Call)
        return false;
    const InstructionSet& isa = *code.code().isa;
    return code.writerOf(*call, isa.registerNamed("rdi").or_else([&isa] { return isa.registerNamed("x7"); }))
        .has_value();
}

/// A value that waits on the stack, or in a vector register that nothing computes with:
///     mov  %r10d,0x8(%rsp)                  vmovd %r10d,%xmm0
void spill(IdiomLabeller& code, int index)
{
    const Semantics& own = code.semantics(index);
    const IdiomLabels& labels = code.labels[index];
    const bool copies = own.name.starts_with("mov") || own.name.starts_with("vmov") ||
                        code.is(index, {"ldr", "str", "ldp", "stp", "fmov"});
    if (!copies || code.constantOf(index) || labels.has(Idiom::Prologue) || labels.has(Idiom::UncommonTrap) ||
        (code.is(index, {"ldp", "stp"}) && usesFramePointer(code, index)) || code.origin().tier == Tier::Interpreter)
        return;
    const Operand* memory = code.memoryOf(index);
    const auto isParking = [&code](const Operand& each) {
        return each.hasBaseIn(Bank::Vector) && !code.computedVector[each.base->number % code.computedVector.size()];
    };
    const auto isGeneral = [](const Operand& each) { return each.hasBaseIn(Bank::General); };
    const bool usesSlot = memory != nullptr && usesStack(code, index) && !memory->index && memory->value >= 0 &&
                          !passesArgument(code, index);
    if (usesSlot ||
        (!memory && std::ranges::any_of(own.operands, isParking) && std::ranges::any_of(own.operands, isGeneral)))
        code.mark(Idiom::Spill, Basis::Shape, {index});
}

} // namespace

std::vector<Rule> frameRules()
{
    return {prologue, epilogue, spill};
}

} // namespace asmheat
