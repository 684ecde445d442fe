#include "core/profile/attribution/false_frames.h"

#include "core/read/jmh/comments.h"
#include "core/support/text.h"

#include <set>

namespace asmheat {

// C2 inlines some calls late, such as those that box a number. The last of them stays its current position, so every
// instruction that it makes from then on, while it optimises and allocates registers, gets that call's stack:
//     mov  0x80(%rsp),%r9     ;*invokestatic valueOf  boxing@3 (line 114)
//     mov  0x1c(%r9),%r9d     ;*getfield ints         boxing@32 (line 117)
//     cmp  $0x7f,%rcx         ;*invokestatic valueOf  boxing@3 (line 114)
//     mov  0x14(%r11),%r10d   ;*getfield elementData  add@13 (line 497)
//     jne  <slow path>        ;*invokestatic valueOf  boxing@3 (line 114)
// The compile record names that call. Without one it gives itself away: the instructions of a real call are few and
// alike, and keep the same neighbours even where a loop is unrolled.

namespace {

struct Neighbours
{
    /// The innermost frames of the stacks that come next, other than its callees'.
    std::set<Frame> followers;
    std::set<std::string_view> mnemonics;
    /// Such a call has no receiver to check, and so no instructions of its own.
    bool boxes = false;
};

std::map<std::vector<Frame>, Neighbours> neighboursOfCalls(std::span<const PrintedStack> stacks,
                                                           const MachineCode& code)
{
    std::map<std::vector<Frame>, Neighbours> all;
    for (const auto& [stack, next] : stacks | std::views::pairwise) {
        const Operation& operation = code.operations[stack.instruction];
        const bool leadsIntoCallee = next.frames.size() >= stack.frames.size() &&
                                     std::ranges::equal(std::span(next.frames).last(stack.frames.size()), stack.frames);
        if (!stack.isOfCall() || operation.control == Control::Call || leadsIntoCallee)
            continue;
        Neighbours& neighbours = all[stack.frames];
        neighbours.boxes = stack.bytecode == "invokestatic valueOf";
        neighbours.followers.insert(next.frames.front());
        neighbours.mnemonics.insert(operation.mnemonic.starts_with('j') ? "j" : operation.mnemonic.substr(0, 3));
    }
    return all;
}

/// Empty where there is none.
std::vector<Frame> stackOfLateInline(std::span<const PrintedStack> stacks, const MachineCode& code,
                                     const CompileRecord* record)
{
    constexpr int fewestFollowers = 5;
    constexpr int fewestMnemonics = 3;
    if (std::ranges::contains(std::array{Tier::C1, Tier::C1Profiling}, code.compilation.origin.tier) ||
        (record != nullptr && !record->lastLateInline))
        return {};
    std::vector<Frame> found;
    int mostFollowers = 1;
    for (const auto& [frames, neighbours] : neighboursOfCalls(stacks, code)) {
        const int followers = countOf(neighbours.followers);
        const bool isSuspect = record ? pathOf(frames) == record->lastLateInline
                                      : countOf(neighbours.mnemonics) >= fewestMnemonics &&
                                            (neighbours.boxes || followers >= fewestFollowers);
        if (isSuspect && followers > mostFollowers) {
            mostFollowers = followers;
            found = frames;
        }
    }
    return found;
}

/// Whether the stack lies in the method of `place`, as inlined at the same calls.
bool isWithinMethodOf(std::span<const Frame> stack, std::span<const Frame> place)
{
    return stack.size() >= place.size() && stack.last(place.size()).front().method == place.front().method &&
           std::ranges::equal(stack.last(place.size() - 1), place.subspan(1));
}

/// A loop's poll proves which method the loop is in, so a stack from outside that method is false there, if such stacks
/// are few. One that turns up in two such loops has been stamped on other code too, and is returned:
///     L1: mov  %r11d,%r8d     ;*putfield bids  <init> (line 30)
///         test %eax,(%r10)    ;*goto           getFirstEntry (line 2448)
std::set<std::vector<Frame>> markStacksInForeignLoops(std::span<PrintedStack> stacks, const MachineCode& code)
{
    std::map<std::optional<int>, std::vector<PrintedStack*>> byLoop;
    for (PrintedStack& stack : stacks)
        byLoop[code.loopAt(stack.instruction)].push_back(&stack);
    byLoop.erase(std::nullopt);

    std::map<std::vector<Frame>, const PrintedStack*> firstPoll;
    std::set<std::vector<Frame>> found;
    for (const auto& [loop, own] : byLoop) {
        if (std::ranges::count_if(own, &PrintedStack::isOfLoopsPoll) != 1)
            continue;
        const PrintedStack* poll = *std::ranges::find_if(own, &PrintedStack::isOfLoopsPoll);
        const auto foreign =
            filtered(own, [poll](const PrintedStack* stack) { return !isWithinMethodOf(stack->frames, poll->frames); });
        for (PrintedStack* stack : foreign) {
            // Where they are many, C2 has peeled a pass of an inner loop, with its poll, into the loop around it.
            stack->isFalse = code.forest.hasInnerLoops(code.forest.loops[*loop]) ? 4 * foreign.size() <= own.size()
                                                                                 : 2 * foreign.size() < own.size();
            if (firstPoll.try_emplace(stack->frames, poll).first->second->frames.front() != poll->frames.front())
                found.insert(stack->frames);
        }
    }
    return found;
}

/// C2 makes the jump that closes a counted loop anew, and can give it the position of an earlier loop:
///     imul $10,%r11d     ;*imul     parseInt (line 664)
///     jl   <top>         ;*aastore  clear (line 870)
bool isOfAnotherLoop(const PrintedStack& stack, const MachineCode& code, const Idioms& idioms)
{
    const auto& blockOf = code.graph.blockOfInstruction;
    const auto target = code.graph.jumpTarget(stack.instruction);
    return target && code.operations[stack.instruction].control == Control::Branch &&
           code.forest.isBackEdge(blockOf[stack.instruction], blockOf[*target]) && !stack.isOfCall() &&
           idioms.of(stack.instruction).isEmpty() && !stack.steersLoop();
}

std::vector<PrintedStack> stacksInComments(const Compilation& compilation, const Idioms& idioms)
{
    std::vector<PrintedStack> stacks;
    std::map<std::string_view, Method> methods;
    for (const int index : compilation.all().indices()) {
        const Comments comments = parseComments(compilation.instructions[index]);
        if (comments.frames.empty())
            continue;
        PrintedStack& stack = stacks.emplace_back(PrintedStack{.instruction = index, .bytecode = comments.bytecode});
        stack.isOfLoopsPoll = idioms.of(index).has(Idiom::SafepointPoll) && stack.steersLoop();
        for (const auto& [name, bci, line] : comments.frames) {
            const auto [method, isNew] = methods.try_emplace(name);
            if (isNew)
                method->second = methodOfFrame(name);
            stack.frames.push_back({method->second, bci, line});
        }
    }
    return stacks;
}

} // namespace

std::vector<PrintedStack> printedStacksOf(const MachineCode& code, const Idioms& idioms, const CompileRecord* record)
{
    std::vector<PrintedStack> stacks = stacksInComments(code.compilation, idioms);
    // Graal has none of C2's habits. Its frames for running a bytecode again are of an earlier point in the method.
    if (code.compilation.origin.tier == Tier::Jvmci) {
        std::erase_if(stacks, [&code](const PrintedStack& stack) {
            return !stack.isOfLoopsPoll &&
                   code.compilation.instructions[stack.instruction].comments.contains("(reexecute)");
        });
        return stacks;
    }
    std::set<std::vector<Frame>> stamped = markStacksInForeignLoops(stacks, code);
    if (std::vector<Frame> late = stackOfLateInline(stacks, code, record); !late.empty())
        stamped.insert(std::move(late));
    // C2 gives an allocation's test for room some other position. One that strays to several is on other instructions
    // too.
    std::set<std::vector<Frame>> strayed;
    std::erase_if(stacks, [&](const PrintedStack& stack) {
        const bool isStray =
            idioms.of(stack.instruction).has(Idiom::Allocation) && !stack.bytecode.contains("new") && !stack.isOfCall();
        if (isStray && !strayed.insert(stack.frames).second)
            stamped.insert(stack.frames);
        return isStray;
    });
    for (PrintedStack& stack : stacks) {
        // The JVM walks the stack of a call or a poll, and a barrier is made only for the access that needs it.
        const bool isExact = stack.isOfLoopsPoll ||
                             (idioms.of(stack.instruction).has(Idiom::Fence) && stack.bytecode.starts_with("put")) ||
                             (stack.isOfCall() && code.operations[stack.instruction].control == Control::Call);
        stack.isFalse =
            !isExact && (stack.isFalse || stamped.contains(stack.frames) || isOfAnotherLoop(stack, code, idioms));
    }
    return stacks;
}

SitePath pathOf(std::span<const Frame> frames)
{
    SitePath path;
    for (const Frame& frame : frames | std::views::reverse)
        path.push_back({frame.method, frame.bci.value_or(-1)});
    return path;
}

} // namespace asmheat
