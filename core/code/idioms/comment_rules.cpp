// Idioms that HotSpot's comments name.

#include "core/code/idioms/rules.h"
#include "core/code/isa/fences.h"
#include "core/code/isa/known_sets.h"
#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// An instruction that only aligns the next:
///     nopl 0x0(%rax,%rax,1)
void padding(IdiomLabeller& code, int index)
{
    if (code.operation(index).isPadding)
        code.mark(Idiom::Padding, Basis::Evidence, {index});
}

/// A call that hands the method back to the interpreter, and the moves before it:
///     mov  $0xffffff45,%esi   ; the reason and the action
///     mov  %r10d,0x4(%rsp)
///     call 0x7f3c5c4a0600     ; {runtime_call UncommonTrapBlob}
void uncommonTrap(IdiomLabeller& code, int index)
{
    if (const Trap* trap = trapAt(code.traps, index); trap && !code.operation(index).isPadding)
        code.mark(Idiom::UncommonTrap, trap->isWhole ? Basis::Evidence : Basis::Shape, {index});
}

/// A poll in a loop, or before a return:
///     mov  0x348(%r15),%r10                 cmp  0x340(%r15),%rsp ; {poll_return}
///     test %eax,(%r10) ; {poll}             ja   <slow path>
void safepointPoll(IdiomLabeller& code, int index)
{
    if (!code.comments(index).relocation("poll") || code.operation(index).isPadding)
        return;
    const Operand* memory = code.memoryOf(index);
    const auto page = memory ? code.writerOf(index, memory->base) : std::nullopt;
    code.mark(Idiom::SafepointPoll, Basis::Evidence, {index, page && code.threadFieldOf(*page) ? page : std::nullopt});
    if (code.threadFieldOf(index)) {
        const auto test = code.semantics(index).writes > 0 ? code.below(index) : index;
        if (const auto branch = test.and_then([&code](int at) { return code.branchOf(at); }))
            code.mark(Idiom::SafepointPoll, Basis::Evidence, {test, branch});
    }
}

/// An access that doubles as a null check. C1 gives a division the same comment, so it must touch memory:
///     mov  0xc(%rsi),%r10d    ; implicit exception: dispatches to 0x7f3c5c9e1a84
void implicitNullCheck(IdiomLabeller& code, int index)
{
    const auto saysSo = [](std::string_view comment) { return comment.starts_with("implicit exception"); };
    if (std::ranges::any_of(code.comments(index).others, saysSo) && code.memoryOf(index) &&
        !code.operation(index).isPadding)
        code.mark(Idiom::ImplicitNullCheck, Basis::Evidence, {index});
}

/// A slow path, known by the stub that it calls:
///     call 0x7f3c5c4b2f00     ; {runtime_call _new_instance_Java}
void callsIntoTheRuntime(IdiomLabeller& code, int index)
{
    if (const auto idiom = idiomOfStub(code.runtimeCallOf(index)))
        code.mark(*idiom, Basis::Evidence, {index});
}

/// Whether it jumps to the stub for a miss of the inline cache. JDK 8 does not name that stub, but no other jump into
/// the runtime comes right before the verified entry.
bool jumpsOnCacheMiss(const IdiomLabeller& code, int index)
{
    constexpr int mostPadding = 16;
    const auto stub = code.comments(index).relocation("runtime_call");
    if (!stub || !stub->empty() || !code.operation(index).isJump())
        return idiomOfStub(code.runtimeCallOf(index)) == Idiom::InlineCache;
    const Compilation& compilation = code.code().compilation;
    for (const int next : IndexRange{index + 1, index + mostPadding}.within(compilation.all()).indices()) {
        if (code.isVerifiedEntry(next))
            return true;
        if (!code.operation(next).isPadding)
            break;
    }
    return false;
}

/// The two halves of an inline cache. The caller passes the class that it expects, and the callee checks it:
///     movabs $0x800c01000,%rax              cmp  0x8(%rsi),%eax
///     call ... ; {virtual_call}             jne  ... ; {runtime_call ic_miss_stub}
void inlineCache(IdiomLabeller& code, int index)
{
    if (jumpsOnCacheMiss(code, index)) {
        // The check runs from the unverified entry, which is a few instructions up.
        const auto entry = code.findAbove(index, 6, [&code](int at) {
            return !code.above(at) || code.code().compilation.instructions[at].preamble.contains("Entry Point]");
        });
        code.markRange(Idiom::InlineCache, Basis::Evidence, {entry.value_or(index), index + 1});
    } else if (code.comments(index).relocation("virtual_call")) {
        const auto cached = code.findAbove(index, 2, [&code](int at) { return !code.operation(at).isPadding; });
        code.mark(Idiom::InlineCache, Basis::Evidence,
                  {index, cached && code.operation(*cached).mnemonic.starts_with("movabs") ? cached : std::nullopt});
    }
}

/// The instruction that a `{barrier}` relocation is about. On x86 only a shift has its own. Any other instruction has
/// its constant at its end, and the relocation is there, which is on the next line.
std::optional<int> patchedBy(const IdiomLabeller& code, int index, std::string_view relocation)
{
    const auto format = leadingInteger(after(relocation, "format="));
    const bool isOwn = code.code().isa != &x86Set() || (format ? format == 0 : code.is(index, {"shl", "shr"}));
    return isOwn ? index : code.above(index);
}

/// The barriers of generational ZGC, which it patches as its colours change:
///     shr  $0xd,%rax ; {barrier format=0}   testl $0xeae0,0x18(%rsi)
///     ja   <slow path>                      jne  <slow path>     ; {barrier format=4}
///                                           shl  $0xd,%r10       ; {barrier format=0}
///                                           or   $0x1510,%r10
///                                           mov  %r10,0x18(%rsi) ; {barrier format=5}, the program's own store
void patchedBarrier(IdiomLabeller& code, int index)
{
    const auto relocation = code.comments(index).relocation("barrier");
    const auto patched = relocation ? patchedBy(code, index, *relocation) : std::nullopt;
    // A store of null is patched too, but is the program's.
    if (!patched || code.semantics(*patched).stores)
        return;
    // AArch64 moves the colours into a register first.
    const Semantics& own = code.semantics(*patched);
    const auto next = code.below(*patched);
    const bool isUsedNext = own.name == "mov" && own.result() && next && code.is(*next, {"tst", "cmp", "orr"}) &&
                            code.uses(*next, *own.result());
    const int last = isUsedNext ? *next : *patched;
    code.mark(Idiom::GcBarrier, Basis::Evidence, {patched, last, code.branchOf(last)});
}

/// Code of JMH's `Blackhole`, inlined or compiled by itself, or a call of it:
///     call 0x7f3c5c9e0c00     ; *invokevirtual consume
///                             ; - Sum_sum_jmhTest::sum_avgt_jmhStub@20
void blackhole(IdiomLabeller& code, int index)
{
    const Comments& comments = code.comments(index);
    const std::string_view method = comments.frames.empty() ? std::string_view() : comments.frames.front().method;
    const bool isInlined = method.contains("jmh.infra.Blackhole::");
    const bool isCalled = code.operation(index).control == Control::Call &&
                          comments.bytecode == "invokevirtual consume" && method.contains("_jmh");
    if (isInlined || isCalled || code.origin().method.name().contains("jmh.infra.Blackhole::"_L1))
        code.mark(Idiom::Blackhole, Basis::Evidence, {index});
}

/// A memory barrier. On x86 HotSpot prefers a locked addition of nothing to `mfence`:
///     lock addl $0x0,-0x40(%rsp)            dmb  ish              stlr w1, [x2]
void fence(IdiomLabeller& code, int index)
{
    if (fenceKindOf(code.semantics(index)))
        code.mark(Idiom::Fence, Basis::Evidence, {index});
}

} // namespace

std::vector<Rule> commentRules()
{
    return {fence,       padding,        uncommonTrap, safepointPoll, implicitNullCheck, callsIntoTheRuntime,
            inlineCache, patchedBarrier, blackhole};
}

} // namespace asmheat
