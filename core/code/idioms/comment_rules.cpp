// Idioms that HotSpot's comments name.

#include "core/code/idioms/rules.h"
#include "core/support/text.h"

#include <array>

namespace asmheat {

namespace {

void padding(IdiomLabeller& code, int index)
{
    if (code.operation(index).isPadding)
        code.mark(Idiom::Padding, Basis::Evidence, {index});
}

void uncommonTrap(IdiomLabeller& code, int index)
{
    if (const Trap* trap = trapAt(code.traps, index); trap && !code.operation(index).isPadding)
        code.mark(Idiom::UncommonTrap, trap->isWhole ? Basis::Evidence : Basis::Shape, {index});
}

/// The access that faults, with the load of its page before it or the comparison and branch after it.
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

/// C1 gives a division the same comment, for a divisor of zero.
void implicitNullCheck(IdiomLabeller& code, int index)
{
    const auto saysSo = [](std::string_view comment) { return comment.starts_with("implicit exception"); };
    if (std::ranges::any_of(code.comments(index).others, saysSo) && code.memoryOf(index) &&
        !code.operation(index).isPadding)
        code.mark(Idiom::ImplicitNullCheck, Basis::Evidence, {index});
}

void callsIntoTheRuntime(IdiomLabeller& code, int index)
{
    static constexpr std::array callees{std::pair("SafepointBlob", Idiom::SafepointPoll),
                                        std::pair("_new_instance", Idiom::Allocation),
                                        std::pair("_new_array", Idiom::Allocation),
                                        std::pair("fast_new_instance", Idiom::Allocation),
                                        std::pair("new_type_array", Idiom::Allocation),
                                        std::pair("new_object_array", Idiom::Allocation),
                                        std::pair("_complete_monitor_", Idiom::Lock),
                                        std::pair("monitorenter", Idiom::Lock),
                                        std::pair("monitorexit", Idiom::Lock),
                                        std::pair("write_ref_field_p", Idiom::GcBarrier),
                                        std::pair("g1_wb_", Idiom::GcBarrier),
                                        std::pair("_barrier_slow", Idiom::GcBarrier),
                                        std::pair("load_barrier_on_", Idiom::GcBarrier),
                                        std::pair("load_reference_barrier", Idiom::GcBarrier),
                                        std::pair("throw_range_check", Idiom::RangeCheck),
                                        std::pair("throw_null_pointer", Idiom::NullCheck),
                                        std::pair("throw_class_cast", Idiom::TypeCheck)};
    const std::string_view callee = code.runtimeCallOf(index);
    for (const auto& [part, idiom] : callees) {
        if (!callee.empty() && callee.contains(part))
            code.mark(idiom, Basis::Evidence, {index});
    }
}

/// JDK 8 does not name the stub, but no other jump into the runtime has only padding between it and the verified entry.
bool jumpsOnCacheMiss(const IdiomLabeller& code, int index)
{
    constexpr int mostPadding = 16;
    const auto stub = code.comments(index).relocation("runtime_call");
    if (!stub || !stub->empty() || !code.operation(index).isJump())
        return code.runtimeCallOf(index).starts_with("ic_miss");
    const Compilation& compilation = code.code().compilation;
    for (const int next : IndexRange{index + 1, index + mostPadding}.within(compilation.all()).indices()) {
        if (code.isVerifiedEntry(next))
            return true;
        if (!code.operation(next).isPadding)
            break;
    }
    return false;
}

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

/// Generational ZGC's barriers are patched, and so have a relocation.
void patchedBarrier(IdiomLabeller& code, int index)
{
    if (code.comments(index).relocation("barrier"))
        code.mark(Idiom::GcBarrier, Basis::Evidence, {index});
}

void blackhole(IdiomLabeller& code, int index)
{
    const Comments& comments = code.comments(index);
    const bool isInlined = !comments.frames.empty() && comments.frames.front().method.contains("jmh.infra.Blackhole::");
    const bool isCalled = code.operation(index).control == Control::Call &&
                          comments.bytecode == "invokevirtual consume" && !comments.frames.empty() &&
                          comments.frames.front().method.contains("_jmh");
    if (isInlined || isCalled || code.code().compilation.origin.method.contains("jmh.infra.Blackhole::"_L1))
        code.mark(Idiom::Blackhole, Basis::Evidence, {index});
}

} // namespace

std::span<const Rule> commentRules()
{
    static constexpr std::array<Rule, 8> rules{
        padding,     uncommonTrap,   safepointPoll, implicitNullCheck, callsIntoTheRuntime,
        inlineCache, patchedBarrier, blackhole};
    return rules;
}

} // namespace asmheat
