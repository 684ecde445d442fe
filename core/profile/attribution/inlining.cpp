#include "core/profile/attribution/inlining.h"

#include "core/code/isa/operation_class.h"

namespace asmheat {

namespace {

/// In instructions.
constexpr int farFromComment = 24;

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

/// The Vector API's operations are calls, and its other bytecodes are the plain Java that works lane by lane.
bool isVectorAboveLaneCode(int instruction, const PrintedStack& stack, const MachineCode& code)
{
    return !stack.isOfCall() && stack.frames.front().method.name().startsWith(u"jdk.incubator.vector.") &&
           code.semanticsAt(instruction).vectorBits > 0;
}

/// Gives each instruction that has no stack of its own one from further down.
void spreadStacks(Inlining& inlining, const MachineCode& code, const Idioms& idioms)
{
    std::optional<int> nextPrinted;
    for (const int index : code.compilation.all().indices() | std::views::reverse) {
        const bool runsOn =
            !code.graph.endsBlock(index) || (code.graph.blockAt(index).next && !code.compilation.gapBefore[index + 1]);
        // A lock or an intrinsic is one instruction to C2, and jumps to its own end, where its stack is printed.
        const auto next = runsOn ? index + 1 : code.graph.jumpTarget(index).value_or(index);
        std::optional<int>& stack = inlining.stackOf[index];
        if (stack)
            nextPrinted = stack;
        else if (nextPrinted && isInBarrierOf(index, inlining.stacks[*nextPrinted], idioms))
            stack = nextPrinted;
        else if (next > index && next - index <= farFromComment)
            stack = inlining.stackOf[next];
        if (stack && inlining.stacks[*stack].instruction != index &&
            isVectorAboveLaneCode(index, inlining.stacks[*stack], code))
            stack.reset();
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
    const std::vector<int> dividing = indicesWhere(inlining.stacks, [&inlining](int stack) {
        const std::string_view bytecode = inlining.stacks[stack].bytecode;
        return bytecode.size() == 4 && (bytecode.ends_with("div") || bytecode.ends_with("rem"));
    });
    // The test may have been moved out of the loop.
    const bool areAlike = std::ranges::all_of(
        dividing, [&](int stack) { return inlining.stacks[stack].frames == inlining.stacks[dividing.front()].frames; });
    const auto divides = [&code](int index) {
        const OperationClass operation = classOf(code.semanticsAt(index));
        return operation == OperationClass::IntegerDivision || operation == OperationClass::FloatDivision;
    };
    for (int index = 0; !dividing.empty() && index < countOf(code.operations); ++index) {
        const auto next = inlining.stackOf[index];
        if (!divides(index) || inlining.printedAt(index) ||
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
    : stacks(printedStacksOf(code, idioms, record))
    , stackOf(code.operations.size())
{
    std::span<const Frame> above;
    auto below = stacks.begin();
    for (auto stack = stacks.begin(); stack != stacks.end(); ++stack) {
        stack->falsePath = stack->isFalse ? pathOf(stack->frames) : SitePath();
        below = std::ranges::find(std::max(below, stack), stacks.end(), false, &PrintedStack::isFalse);
        if (below == stack)
            above = stack->frames;
        else
            stack->frames = enclosingFrames(above, below == stacks.end() ? above : below->frames, stack->frames.back());
        stackOf[stack->instruction] = static_cast<int>(stack - stacks.begin());
    }
    spreadStacks(*this, code, idioms);
    placeDivisions(*this, code);
}

std::span<const Frame> Inlining::framesOf(int instruction) const
{
    const auto stack = stackOf[instruction];
    return stack ? stacks[*stack].frames : std::span<const Frame>();
}

const PrintedStack* Inlining::printedAt(int instruction) const
{
    const auto stack = stackOf[instruction];
    return stack && stacks[*stack].instruction == instruction ? &stacks[*stack] : nullptr;
}

bool Inlining::isVagueAt(int instruction) const
{
    const auto stack = stackOf[instruction];
    return !stack || stacks[*stack].instruction - instruction > farFromComment;
}

} // namespace asmheat
