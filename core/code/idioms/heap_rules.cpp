// What the heap and its collector add to the code. Fields of the thread are told apart by how they are used, since
// their offsets change with each JDK.

#include "core/code/idioms/rules.h"

#include <array>

namespace asmheat {

namespace {

constexpr int cardShift = 9;

/// The register that a store takes its value from.
std::optional<Register> storedBy(const IdiomLabeller& code, int index)
{
    const Operand* value = code.semantics(index).first(OperandKind::Register);
    return code.semantics(index).stores && value && code.is(index, {"mov", "str", "strb"}) ? value->base : std::nullopt;
}

bool touchesOneByte(const IdiomLabeller& code, int index)
{
    const Semantics& own = code.semantics(index);
    const bool hasByteRegister = std::ranges::any_of(
        own.operands, [](const Operand& each) { return each.kind == OperandKind::Register && each.base->bits == 8; });
    return code.memoryOf(index) != nullptr && (hasByteRegister || code.memoryOf(index)->modifier.ends_with(":8") ||
                                               code.is(index, {"ldrb", "ldrsb", "strb"}));
}

/// The first store to a field of the thread from `start` on, before any other test.
std::optional<int> storeToThreadFrom(const IdiomLabeller& code, std::optional<int> start)
{
    const auto stores = [&code](int at) { return code.threadFieldOf(at) && storedBy(code, at); };
    const auto decides = [&](int at) { return stores(at) || code.semantics(at).condition; };
    const auto found = !start || decides(*start) ? start : code.findBelow(*start, 7, decides);
    return found && stores(*found) ? found : std::nullopt;
}

/// An allocation from the thread's own buffer. Where it ends a loop, the store is at the target of the branch:
///     mov  0x108(%r15),%rax   ; the buffer's top
///     lea  0x18(%rax),%r10
///     cmp  0x118(%r15),%r10   ; its end
///     jae  <slow path>
///     mov  %r10,0x108(%r15)
///     movq $0x1,(%rax)        ; the new object's header
void allocation(IdiomLabeller& code, int branch)
{
    const auto test = code.testOf(branch);
    const auto loadsFromThread = [&code](int at) { return code.threadFieldOf(at) && code.loads(at); };
    if (!test || !code.is(*test, {"cmp"}) || !code.findAbove(branch, InstructionWindow::reach, loadsFromThread))
        return;
    const auto store = storeToThreadFrom(code, code.below(branch)).or_else([&] {
        return storeToThreadFrom(code, code.code().graph.jumpTarget(branch));
    });
    const auto moved = store.and_then([&code](int at) { return storedBy(code, at); });
    if (!moved || moved->bits != 64)
        return;
    const auto top = code.threadFieldOf(*store);
    const auto load = code.findAbove(branch, InstructionWindow::reach,
                                     [&](int at) { return loadsFromThread(at) && code.threadFieldOf(at) == top; });
    const auto end = code.findAbove(branch, InstructionWindow::reach,
                                    [&](int at) { return loadsFromThread(at) && code.threadFieldOf(at) != top; });
    if (!load || !end || !code.uses(*test, *moved) || code.semantics(*load).writes == 0)
        return;
    const auto sum = code.writerOf(*test, moved);
    const auto copy = sum.and_then([&](int at) { return code.writerOf(at, moved); });
    code.mark(Idiom::Allocation, Basis::Evidence,
              {load, copy > load ? copy : std::nullopt, sum, end, test, branch, store});

    const Register object = *code.semantics(*load).operands.front().base;
    code.findBelow(*store, 12, [&](int at) {
        const Operand* memory = code.memoryOf(at);
        const bool writesHeader =
            code.semantics(at).stores && memory && memory->hasBase(object) && !memory->index &&
            (memory->value == 0 ||
             (memory->value == 8 && (code.comments(at).bytecode.empty() || code.comments(at).relocation("metadata"))));
        if (writesHeader || code.semantics(at).name.starts_with("prefetch") || code.is(at, {"prfm"}))
            code.mark(Idiom::Allocation, Basis::Evidence, {at});
        return code.writes(at, object) || code.operation(at).control != Control::Next;
    });
}

/// The shift that turns an address into the number of its card, if the register comes from one.
std::optional<int> cardNumberIn(const IdiomLabeller& code, int index, std::optional<Register> reg, bool mayBeSum = true)
{
    const auto writer = code.sourceOf(index, reg);
    if (!writer || code.isShift(*writer, {"shr", "lsr"}, cardShift))
        return writer;
    if (!mayBeSum || !code.is(*writer, {"add"}))
        return std::nullopt;
    for (const Operand& operand : code.semantics(*writer).operands) {
        if (operand.modifier == "lsr" && operand.value == cardShift)
            return writer;
        if (const auto shift =
                operand.kind == OperandKind::Register ? cardNumberIn(code, *writer, operand.base, false) : std::nullopt)
            return shift;
    }
    return std::nullopt;
}

std::optional<int> cardTouchedBy(const IdiomLabeller& code, int index)
{
    const Operand* memory = code.memoryOf(index);
    if (!touchesOneByte(code, index) || memory->value != 0)
        return std::nullopt;
    return cardNumberIn(code, index, memory->index).or_else([&] { return cardNumberIn(code, index, memory->base); });
}

/// The mark on the card of an object that a reference was stored in:
///     shr  $0x9,%r10
///     movb $0x0,(%r11,%r10,1)
void cardMark(IdiomLabeller& code, int index)
{
    const auto value = storedBy(code, index);
    const bool isZero =
        value ? value->bank == Bank::Special || value->aliases(code.heapBase()) : code.constantOf(index) == 0;
    if (const auto shift = code.semantics(index).stores && isZero ? cardTouchedBy(code, index) : std::nullopt) {
        const std::string_view bytecode = code.comments(index).bytecode;
        code.mark(Idiom::CardMark,
                  bytecode.starts_with("put") || bytecode == "aastore" ? Basis::Evidence : Basis::Shape,
                  {shift, index});
    }
}

/// G1's barrier after a store of a reference:
///     xor  %r10,%r11
///     shr  $0x16,%r11
///     je   <done>             ; within one region
///     shr  $0x9,%r10
///     cmpb $0x2,(%rdi,%r10,1) ; is the card young?
///     jne  <slow path>
void barrierAfterStore(IdiomLabeller& code, int index)
{
    const auto comparesAddresses = [&code](int at) {
        const Semantics& own = code.semantics(at);
        return code.is(at, {"xor", "eor"}) && own.resultBits() == 64 &&
               own.operands.front().text != own.operands.back().text;
    };
    const auto isBranch = [&code](int at) { return code.semantics(at).condition.has_value(); };
    const auto shift = code.loads(index) ? cardTouchedBy(code, index) : std::nullopt;
    const auto crossing = shift ? code.findAbove(*shift, 12, comparesAddresses) : std::nullopt;
    if (const auto branch = crossing ? code.findBelow(index, 3, isBranch) : std::nullopt)
        code.markRange(Idiom::GcBarrier, Basis::Evidence, {*crossing, *branch + 1});
}

/// A barrier that asks the thread whether the collector is at work. G1 and Shenandoah keep a byte there, ZGC a mask:
///     cmpb $0x0,0x38(%r15)                  test %rsi,0x28(%r15)
///     jne  <slow path>                      jne  <slow path>
void barrierOnThreadState(IdiomLabeller& code, int index)
{
    if (!code.threadFieldOf(index) || !code.loads(index) || code.comments(index).relocation("poll") ||
        !(touchesOneByte(code, index) || code.is(index, {"test"})))
        return;
    const auto state = code.semantics(index).result();
    const auto test = state ? code.findBelow(index, 4, [&](int at) { return code.uses(at, *state); }) : index;
    const auto branch = test && !code.semantics(*test).condition ? code.branchOf(*test) : test;
    // The interpreter and native wrappers poll for safepoints in the same way.
    if (branch && code.origin().tier != Tier::Interpreter)
        code.mark(Idiom::GcBarrier, Basis::Shape, {index, test, branch});
}

/// A reference that is widened from 32 bits, or narrowed to them:
///     lea  (%r12,%r10,8),%rsi       mov  0xc(%rsi),%r10d       shr  $0x3,%r10
///                                   shl  $0x3,%r10             mov  %r10d,0xc(%rsi)
void compressedOop(IdiomLabeller& code, int index)
{
    constexpr int alignmentShift = 3;
    const Semantics& own = code.semantics(index);
    if (own.resultBits() != 64 || own.operands.size() < 2)
        return;
    const Register result = *own.operands.front().base;
    const Operand& second = own.operands[1];
    const bool addsBase = !code.writtenGeneral[code.heapBase().number] && second.hasBase(code.heapBase()) &&
                          ((own.name == "lea" && second.modifier == "8" && second.value == 0) ||
                           (own.name == "add" && own.operands.back().modifier == "lsl"));

    // An array's index is shifted too, but it is loaded with its sign, not by a plain `mov`.
    const auto narrow = code.isShift(index, {"shl", "lsl"}, alignmentShift)
                            ? code.sourceOf(index, own.operands[own.operands.size() - 2].base)
                            : std::nullopt;
    const bool decodes = narrow && code.is(*narrow, {"mov", "ldr"}) && code.loads(*narrow) &&
                         code.semantics(*narrow).operands.front().base->bits == 32 &&
                         !code.memoryOf(*narrow)->isOnStack();
    const auto use = code.isShift(index, {"shr", "lsr"}, alignmentShift)
                         ? code.findBelow(index, 8, [&](int at) { return code.uses(at, result); })
                         : std::nullopt;
    const auto stored = use ? storedBy(code, *use) : std::nullopt;
    if (addsBase || decodes || (stored && stored->bits == 32 && stored->aliases(result)))
        code.mark(Idiom::CompressedOop, Basis::Shape, {index});
}

/// It clears a new object or array that is large, or of a size that the JIT does not know:
///     xor  %rax,%rax
///     rep stos %al,%es:(%rdi)
void clearing(IdiomLabeller& code, int index)
{
    if (code.is(index, {"rep stos"}) && isCompiled(code.origin().tier))
        code.mark(Idiom::Allocation, Basis::Shape, {index});
}

/// The compare-and-swap of `synchronized`, on an object's header or on a monitor's owner. One that the program asks for
/// keeps its result, with `sete`:
///     or   $0x1,%rax                        mov  0x520(%r15),%rbx
///     lock cmpxchg %rbx,(%rsi)              lock cmpxchg %rbx,0x3e(%r10)
void lock(IdiomLabeller& code, int index)
{
    const Operand* memory = code.memoryOf(index);
    const bool swaps =
        code.is(index, {"lock cmpxchg"}) || code.semantics(index).name.starts_with("cas") || code.is(index, {"stlxr"});
    if (!swaps || !memory || memory->index)
        return;
    const auto namesMonitor = [&code](int at) { return code.comments(at).bytecode.starts_with("monitore"); };
    const auto readsLockBits = [&code](int at) {
        return code.is(at, {"or", "orr", "test", "tst", "and"}) &&
               std::ranges::contains(std::array{1, 2, 3, 7}, code.constantOf(at));
    };
    const Operand& value = code.semantics(index).operands.back();
    const bool isWide = value.kind == OperandKind::Register && value.base->bits == 64;
    const bool keepsResult =
        code.findBelow(index, 2, [&code](int at) { return code.semantics(at).name.contains("set"); }).has_value();
    // Since JDK 24 the owner is not the thread's address, but an id that the thread holds.
    const auto owner = isWide && !keepsResult && memory->value != 0 ? code.writerOf(index, value.base) : std::nullopt;
    if (code.findBelow(index - 1, 10, namesMonitor) || (owner && code.threadFieldOf(*owner)) ||
        (isWide && value.base->aliases(code.code().isa->threadRegister().value_or(Register()))))
        code.mark(Idiom::Lock, Basis::Evidence, {index});
    else if (memory->value == 0 && (code.findAbove(index, 10, readsLockBits) || (isWide && !keepsResult)))
        code.mark(Idiom::Lock, Basis::Shape, {index});
}

} // namespace

std::vector<Rule> heapRules()
{
    return {allocation, cardMark, barrierAfterStore, barrierOnThreadState, compressedOop, clearing, lock};
}

} // namespace asmheat
