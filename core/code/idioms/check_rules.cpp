// The tests that Java's semantics, and JMH's loop, add to the code.

#include "core/code/flow/callee.h"
#include "core/code/idioms/rules.h"

namespace asmheat {

namespace {

bool namesClass(const IdiomLabeller& code, int index)
{
    const auto metadata = code.comments(index).relocation("metadata");
    return metadata && !metadata->contains("{method}");
}

/// The load of the field that a comparison reads, directly or through a register. Given `offsets`, the field must lie
/// at one of them.
std::optional<int> fieldCompared(const IdiomLabeller& code, int test, std::initializer_list<std::int64_t> offsets = {})
{
    const auto readsField = [&](int index) {
        const Operand* memory = code.memoryOf(index);
        return code.loads(index) && memory->hasBaseIn(Bank::General) &&
               (std::empty(offsets) || std::ranges::contains(offsets, memory->value)) && !code.threadFieldOf(index) &&
               (!memory->index || memory->hasBase(code.heapBase()));
    };
    for (const Operand& operand : code.semantics(test).operands) {
        const auto load = operand.kind == OperandKind::Register ? code.sourceOf(test, operand.base) : test;
        if (load && readsField(*load))
            return load;
    }
    return std::nullopt;
}

std::optional<Idiom> checkOfReason(int why)
{
    switch (why) {
    case reason::nullCheck: return Idiom::NullCheck;
    case reason::rangeCheck: return Idiom::RangeCheck;
    case reason::classCheck:
    case reason::arrayCheck:
    case reason::bimorphic: return Idiom::TypeCheck;
    default: return std::nullopt;
    }
}

/// A null, range or type check, named by the trap or the stub that its branch leads to:
///     cmp  %r10d,%ecx
///     jae  L1
/// L1: mov  $0xffffffe4,%esi   ; the reason: range_check
///     call UncommonTrapBlob
void checkThatLeadsToItsFailure(IdiomLabeller& code, int index)
{
    if (!code.semantics(index).condition)
        return;
    const Trap* trap = code.trapBehind(index);
    const std::string_view stub = code.stubBehind(index);
    if (const auto idiom = isThrowingStub(stub) ? idiomOfStub(stub) : checkOfReason(trap ? trap->reason : 0))
        code.mark(*idiom, Basis::Evidence, {code.testOf(index), index});
}

/// A range check whose trap is not printed. Java has no unsigned comparison, so this one is the JVM's:
///     cmp  %r10d,%ecx         ; index, length
///     jae  <outside>
///     mov  0x10(%rsi,%rcx,4),%eax
void rangeCheckOutOfSight(IdiomLabeller& code, int index)
{
    constexpr int unsignedBelow = 3;
    const auto condition = code.semantics(index).condition;
    const auto test = code.testOf(index);
    if (!condition || condition->test != unsignedBelow || !test || !code.is(*test, {"cmp"}) ||
        !code.mayLeadToTrap(index))
        return;
    const auto& operands = code.semantics(*test).operands;
    if (operands.empty() || operands.front().kind != OperandKind::Register || operands.front().base->bits != 32 ||
        !condition->isNegated)
        return;
    const Register compared = *operands.front().base;
    const auto use = code.findBelow(index, 6, [&](int at) { return code.uses(at, compared); });
    const Operand* element = use ? code.memoryOf(*use) : nullptr;
    if (fieldCompared(code, *test, {8, 12, 16}) || (element != nullptr && element->hasIndex(compared)))
        code.mark(Idiom::RangeCheck, Basis::Shape, {test, index});
}

/// The range check of `a[0]`, which only asks whether the array is empty:
///     mov  0xc(%rsi),%r10d    ; length
///     test %r10d,%r10d
///     jbe  <outside>
void firstElementCheck(IdiomLabeller& code, int index)
{
    constexpr Condition belowOrEqual{4, false};
    const auto test = code.semantics(index).condition == belowOrEqual ? code.testOf(index) : std::nullopt;
    if (test && code.is(*test, {"test"}) && fieldCompared(code, *test, {8, 12, 16}) && code.mayLeadToTrap(index))
        code.mark(Idiom::RangeCheck, Basis::Shape, {test, index});
}

/// A comparison with a class, which is a constant in it or in the moves before it:
///     mov  0x8(%rsi),%r10d
///     cmp  $0xc0a18,%r10d     ; {metadata('Circle')}
///     jne  <outside>
void typeCheck(IdiomLabeller& code, int index)
{
    const auto branch = code.is(index, {"cmp"}) ? code.branchOf(index) : std::nullopt;
    if (!branch)
        return;
    std::optional<int> constant;
    for (const Operand& operand : code.semantics(index).operands) {
        auto writer = operand.kind == OperandKind::Register ? code.writerOf(index, operand.base) : index;
        while (writer && code.semantics(*writer).continuesConstant && index - *writer < InstructionWindow::reach)
            writer = code.writerOf(*writer, operand.base);
        constant = writer && namesClass(code, *writer) ? writer : constant;
    }
    if (constant)
        code.mark(Idiom::TypeCheck, Basis::Evidence, {fieldCompared(code, index), constant, index, branch});
    for (int piece = constant.value_or(index) + 1; piece < index && code.semantics(piece).continuesConstant; ++piece)
        code.mark(Idiom::TypeCheck, Basis::Evidence, {piece});
}

/// A linear search of an array of words: `repnz scas` on x86, and a loop of five instructions on AArch64.
bool scansWords(const IdiomLabeller& code, int index)
{
    return code.is(index, {"rep scas"}) ||
           (code.is(index, {"ldr"}) && code.is(index + 1, {"cmp"}) && code.semantics(index + 2).condition &&
            code.is(index + 3, {"sub"}) && code.semantics(index + 4).condition &&
            code.code().graph.jumpTarget(index + 4) == index);
}

/// A test for an interface that searches the class's list of supertypes, and caches what it finds:
///     mov  0x28(%rsi),%rdi    ; the list
///     mov  (%rdi),%ecx
///     add  $0x8,%rdi
///     repnz scas %es:(%rdi),%rax
///     jne  <miss>
///     mov  %rax,0x20(%rsi)    ; the cache
void searchOfSupertypes(IdiomLabeller& code, int index)
{
    if (!scansWords(code, index))
        return;
    const auto skipsLength =
        code.findAbove(index, 4, [&code](int at) { return code.is(at, {"add"}) && code.constantOf(at) == 8; });
    const auto list =
        skipsLength.and_then([&code](int at) { return code.writerOf(at, code.semantics(at).operands.front().base); });
    const auto subtype = list && code.loads(*list) ? code.memoryOf(*list)->base : std::nullopt;
    if (!subtype)
        return;
    const auto caches = code.findBelow(index, 10, [&](int at) {
        const Operand* memory = code.memoryOf(at);
        return code.semantics(at).stores && memory && memory->hasBase(*subtype);
    });
    const int last = caches ? *caches + (code.semantics(*caches + 1).condition ? 1 : 0) : index;
    code.markRange(Idiom::TypeCheck, caches ? Basis::Evidence : Basis::Shape, {*list, last + 1});
}

/// Since JDK 23 that list is a hash table, with a bitmap of the slots that are in use:
///     mov  0xa8(%rsi),%rdx    ; the bitmap
///     shl  $0x2f,%rdx
///     jns  L1                 ; the interface's bit is clear
///     popcnt %rdx,%rdx
///     mov  0x28(%rsi),%rbx    ; the table
///     cmp  (%rbx,%rdx,8),%rax
///     ...                     ; further probes
/// L1: inc  %rdi
///     test %rdi,%rdi
///     je   <found>
void hashedSearchOfSupertypes(IdiomLabeller& code, int index)
{
    if (!code.is(index, {"popcnt", "cnt"}))
        return;
    const auto isBranch = [&code](int at) { return code.semantics(at).condition.has_value(); };
    const auto guard = code.findAbove(index, 4, isBranch);
    // A program's own table would need a range check before the probe.
    const auto probe = code.findBelow(index, 6, [&](int at) { return isBranch(at) || code.loadsIndexed(at); });
    if (!guard || !probe || isBranch(*probe) || !(code.is(*probe, {"cmp"}) || code.is(*probe + 1, {"eor"})))
        return;
    const auto loadsWord = [&code](int at) { return code.loads(at) && code.semantics(at).resultBits() == 64; };
    const auto bitmap = code.findAbove(*guard, 8, loadsWord);
    const auto table = code.writerOf(*probe, code.memoryOf(*probe)->base);
    const auto classIn = [&code](int load) { return code.memoryOf(load)->base.value_or(Register()); };
    if (!bitmap || !table || !loadsWord(*table) || !classIn(*table).aliases(classIn(*bitmap)))
        return;
    int last = code.findBelow(*probe, 2, isBranch).value_or(*probe);
    if (const int miss = code.code().graph.jumpTarget(*guard).value_or(0);
        miss > last && miss - last <= InstructionWindow::reach) {
        const auto rest = IndexRange{miss, miss + 5}.indices();
        const auto verdict = std::ranges::find_if(rest, isBranch);
        last = verdict == rest.end() ? miss - 1 : *verdict;
    }
    code.markRange(Idiom::TypeCheck, Basis::Evidence, {*bitmap, last + 1});
}

/// The loop that JMH puts round a benchmark method:
///     movzbl 0x94(%r13),%r10d ; *getfield isDone
///     add  $0x1,%rbp          ; operations
///     test %r10d,%r10d
///     je   <head>
void jmhLoop(IdiomLabeller& code, int index)
{
    // JMH puts this much padding before `isDone`. Few fields of a benchmark have so large an offset.
    constexpr std::int64_t padding = 0x80;
    const Operand* memory = code.memoryOf(index);
    if (memory != nullptr && code.is(index, {"cmp"}) && code.comments(index).bytecode == "getfield isDone")
        code.mark(Idiom::JmhLoop, Basis::Evidence, {index, code.branchOf(index)});
    const auto flag = code.semantics(index).result();
    if (memory == nullptr || !code.is(index, {"movzx", "ldrb", "ldarb"}) || memory->index || !flag)
        return;
    const bool isNamed = code.comments(index).bytecode == "getfield isDone" ||
                         (code.isDoneOffset == memory->value && memory->value != 0);
    if (!isNamed && (code.isDoneOffset || memory->value < padding || !code.origin().method.isGeneratedByJmh()))
        return;
    const auto test = code.findBelow(index, 10, [&](int at) { return code.uses(at, *flag); });
    const bool isTest = test && (code.is(*test, {"test", "cmp"}) || code.semantics(*test).condition);
    const auto branch =
        isTest ? code.branchOf(*test).or_else([&] { return code.semantics(*test).condition ? test : std::nullopt; })
               : std::nullopt;
    if (!isNamed && !branch)
        return;
    const auto count = code.findBelow(index, branch.value_or(index) - index, [&code](int at) {
        const Semantics& own = code.semantics(at);
        return own.resultBits() == 64 && (own.name == "inc" || (own.name == "add" && code.constantOf(at) == 1));
    });
    code.mark(Idiom::JmhLoop, isNamed ? Basis::Evidence : Basis::Shape,
              {index, count, branch ? test : std::nullopt, branch});
}

/// A safepoint poll whose comment was cut off. It reads a page that the thread names, and ignores the result:
///     mov  0x348(%r15),%r10
///     test %eax,(%r10)
void pollWithoutComment(IdiomLabeller& code, int index)
{
    const Operand* memory = code.memoryOf(index);
    if (memory == nullptr)
        return;
    const bool discards =
        code.is(index, {"test"}) || (code.is(index, {"ldr"}) && code.semantics(index).operands.front().text == "wzr");
    if (!discards || memory->index || memory->value != 0 || code.constantOf(index) || code.branchOf(index))
        return;
    if (const auto page = code.writerOf(index, memory->base); page && code.threadFieldOf(*page))
        code.mark(Idiom::SafepointPoll, Basis::Shape, {page, index});
}

} // namespace

std::vector<Rule> checkRules()
{
    return {checkThatLeadsToItsFailure, rangeCheckOutOfSight,     firstElementCheck, typeCheck,
            searchOfSupertypes,         hashedSearchOfSupertypes, jmhLoop,           pollWithoutComment};
}

} // namespace asmheat
