#include "core/profile/inlining.h"

#include "core/profile/false_frames.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// In instructions.
constexpr int farFromComment = 24;

class TreeBuilder
{
public:
    explicit TreeBuilder(std::vector<Inlining::Node>& nodes)
        : m_nodes(nodes)
    {
    }

    int nodeOf(std::span<const Frame> frames)
    {
        // A margin cuts the outer frames off a region's last stack, which then hangs where its outermost is known.
        const auto known = m_firstOfMethod.find(frames.back().method);
        std::optional<int> node = known == m_firstOfMethod.end() ? std::nullopt : m_nodes[known->second].parent;
        for (const Frame& frame : frames | std::views::reverse) {
            const auto [child, isNew] = m_children.try_emplace({node, frame.method}, countOf(m_nodes));
            if (isNew) {
                m_firstOfMethod.try_emplace(frame.method, child->second);
                m_nodes.push_back({unescaped(frame.method), node, node ? m_nodes[*node].depth + 1 : 0});
            }
            node = child->second;
        }
        return node.value_or(0);
    }

private:
    std::vector<Inlining::Node>& m_nodes;
    std::map<std::pair<std::optional<int>, std::string_view>, int> m_children;
    std::map<std::string_view, int> m_firstOfMethod;
};

std::vector<PrintedStack> printedStacksOf(const Compilation& compilation, const Idioms& idioms)
{
    std::vector<PrintedStack> stacks;
    for (const int index : compilation.all().indices()) {
        Comments comments = parseComments(compilation.instructions[index]);
        const bool isStray = idioms.of(index).has(Idiom::Allocation) && !comments.bytecode.contains("new") &&
                             !comments.bytecode.starts_with("invoke");
        const bool isOfLoopsPoll = idioms.of(index).has(Idiom::SafepointPoll) && steersLoop(comments.bytecode);
        if (!comments.frames.empty())
            stacks.push_back({index, std::move(comments.frames), comments.bytecode, isOfLoopsPoll, isStray});
    }
    return stacks;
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
           idioms.of(stack.instruction).isEmpty() && !steersLoop(stack.bytecode);
}

/// The innermost method that both stacks are within, with its callers.
std::vector<Frame> enclosingFrames(std::span<const Frame> one, std::span<const Frame> other, const Frame& outermost)
{
    std::vector<Frame> shared;
    for (const auto& [frame, counterpart] : std::views::zip(one | std::views::reverse, other | std::views::reverse)) {
        if (frame.method != counterpart.method)
            break;
        shared.push_back(frame);
        if (frame != counterpart)
            break;
    }
    if (shared.empty())
        shared.push_back(outermost);
    shared.back() = {shared.back().method};
    std::ranges::reverse(shared);
    return shared;
}

/// A barrier's own stack is printed at the end of its slow path, which its other paths jump over:
///     je   <done>
///     mov  %r11,0x40(%r15)
///     jmp  <done>
///     call *%r10      ;*putfield window  fill (line 87)
bool isInBarrierOf(int instruction, const PrintedStack& stack, const Idioms& idioms)
{
    return (idioms.of(instruction).has(Idiom::GcBarrier) || idioms.of(instruction).has(Idiom::CardMark)) &&
           (stack.bytecode.starts_with("put") || stack.bytecode == "aastore") &&
           stack.instruction - instruction <= farFromComment;
}

/// Gives each instruction that has no stack of its own one from further down.
void spreadStacks(Inlining& inlining, std::span<const PrintedStack> printed, const MachineCode& code,
                  const Idioms& idioms)
{
    std::optional<int> nextPrinted;
    for (const int index : code.compilation.all().indices() | std::views::reverse) {
        const Block& block = code.graph.blocks[code.graph.blockOfInstruction[index]];
        const bool runsOn = index < block.instructions.last() || (block.next && !code.compilation.gapBefore[index + 1]);
        // A lock or an intrinsic is one instruction to C2, and jumps to its own end, where its stack is printed.
        const auto next = runsOn ? index + 1 : code.graph.jumpTarget(index).value_or(index);
        std::optional<int>& stack = inlining.stackOf[index];
        if (stack)
            nextPrinted = stack;
        else if (nextPrinted && isInBarrierOf(index, printed[*nextPrinted], idioms))
            stack = nextPrinted;
        else if (next > index && next - index <= farFromComment)
            stack = inlining.stackOf[next];
    }
}

/// Of the nearest jump above the division that leads to one of `dividing`, which is the trap for a divisor of zero.
std::optional<int> stackOfTrapAbove(int division, std::span<const int> dividing, const Inlining& inlining,
                                    const MachineCode& code)
{
    for (int index = division - 1; index >= std::max(0, division - farFromComment); --index) {
        const auto target = code.graph.jumpTarget(index);
        if (!target)
            continue;
        const auto stack = std::ranges::lower_bound(dividing, *target, {},
                                                    [&](int each) { return inlining.stacks[each].instruction; });
        const int at = stack == dividing.end() ? -1 : inlining.stacks[*stack].instruction;
        if (at >= 0 && code.operations[at].control == Control::Call &&
            code.graph.blockOfInstruction[at] == code.graph.blockOfInstruction[*target])
            return *stack;
    }
    return std::nullopt;
}

/// HotSpot prints a division's stack on the test of its divisor, which comes first, and none on the division itself:
///     je   <trap>     ;*ldiv  bucketOf (line 28)
///     cqto
///     idiv %r8
///     mov  0x18(%r13),%r8d   ;*getfield counts  record (line 23)
void placeDivisions(Inlining& inlining, const MachineCode& code)
{
    std::vector<int> dividing;
    for (const int stack : indicesOf(inlining.stacks)) {
        const auto bytecode = parseComments(code.compilation.instructions[inlining.stacks[stack].instruction]).bytecode;
        if (bytecode.size() == 4 && (bytecode.ends_with("div") || bytecode.ends_with("rem")))
            dividing.push_back(stack);
    }
    // The test may have been moved out of the loop.
    const bool areAlike = std::ranges::all_of(
        dividing, [&](int stack) { return inlining.stacks[stack].frames == inlining.stacks[dividing.front()].frames; });
    for (int index = 0; !dividing.empty() && index < countOf(code.operations); ++index) {
        const auto next = inlining.stackOf[index];
        if (!code.operations[index].mnemonic.contains("div") || inlining.printedAt(index) ||
            (next && std::ranges::binary_search(dividing, *next) && inlining.stacks[*next].instruction <= index + 2))
            continue;
        const auto after = std::ranges::upper_bound(
            dividing, index, {}, [&inlining](int stack) { return inlining.stacks[stack].instruction; });
        if (after != dividing.begin() &&
            (areAlike || index - inlining.stacks[*std::prev(after)].instruction <= farFromComment))
            inlining.stackOf[index] = *std::prev(after);
        else if (const auto trap = stackOfTrapAbove(index, dividing, inlining, code))
            inlining.stackOf[index] = trap;
    }
}

} // namespace

Inlining::Inlining(const MachineCode& code, const Idioms& idioms, const CompileRecord* record)
    : stackOf(code.operations.size())
{
    std::vector<PrintedStack> printed = printedStacksOf(code.compilation, idioms);
    markFalseStacks(printed, code, record);
    std::erase_if(printed, [](const PrintedStack& stack) { return stack.isStray; });
    // The stack of a call or a poll is exact, since the JVM walks it.
    const auto isTrue = [&](const PrintedStack& stack) {
        return (stack.isOfCall() && code.operations[stack.instruction].control == Control::Call) ||
               stack.isOfLoopsPoll || (!stack.isFalse && !isOfAnotherLoop(stack, code, idioms));
    };
    TreeBuilder tree(nodes);
    std::span<const Frame> above;
    auto below = printed.begin();
    for (auto stack = printed.begin(); stack != printed.end(); ++stack) {
        below = std::ranges::find_if(std::max(below, stack), printed.end(), isTrue);
        if (below == stack)
            above = stack->frames;
        std::vector<Frame> frames =
            below == stack
                ? stack->frames
                : enclosingFrames(above, below == printed.end() ? above : below->frames, stack->frames.back());
        stackOf[stack->instruction] = countOf(stacks);
        const int node = tree.nodeOf(frames);
        stacks.push_back({std::move(frames), node, stack->instruction, below != stack});
    }
    spreadStacks(*this, printed, code, idioms);
    placeDivisions(*this, code);
}

std::span<const Frame> Inlining::framesOf(int instruction) const
{
    const auto stack = stackOf[instruction];
    return stack ? stacks[*stack].frames : std::span<const Frame>();
}

const Inlining::Stack* Inlining::printedAt(int instruction) const
{
    const auto stack = stackOf[instruction];
    return stack && stacks[*stack].instruction == instruction ? &stacks[*stack] : nullptr;
}

bool steersLoop(std::string_view bytecode)
{
    return bytecode == "iinc" || bytecode.starts_with("goto") || bytecode.starts_with("if");
}

bool Inlining::isVagueAt(int instruction) const
{
    const auto stack = stackOf[instruction];
    return !stack || stacks[*stack].instruction - instruction > farFromComment;
}

} // namespace asmheat
