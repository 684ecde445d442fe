#include "core/code/flow/loop_facts.h"

#include "core/code/isa/fences.h"

namespace asmheat {

namespace {

void count(LoopFacts& facts, const Operation& operation, const Semantics& semantics)
{
    const bool usesStack = std::ranges::any_of(semantics.operands, &Operand::isOnStack);
    ++facts.instructions;
    facts.branches += operation.isJump() ? 1 : 0;
    facts.calls += operation.control == Control::Call ? 1 : 0;
    facts.conditionalMoves += semantics.isConditionalMove ? 1 : 0;
    // x86's barrier is an addition of nothing to the stack.
    const bool isFence = fenceKindOf(semantics).has_value();
    facts.fences += isFence ? 1 : 0;
    facts.stores += semantics.stores && !(isFence && usesStack) ? 1 : 0;
    facts.stackAccesses += usesStack && !isFence ? 1 : 0;
    facts.loads += !semantics.stores && semantics.name != "lea" && semantics.first(OperandKind::Memory) ? 1 : 0;
    facts.vectorBits = std::max(facts.vectorBits, semantics.vectorBits);
}

std::optional<std::int64_t> bytesOf(const MachineCode& code, const Loop& loop)
{
    std::int64_t bytes = 0;
    for (const int block : loop.blocks) {
        const auto [begin, end] = code.graph.blocks[block].instructions;
        if (end == code.compilation.all().end || code.compilation.gapBefore[end])
            return std::nullopt;
        bytes += static_cast<std::int64_t>(code.addressOf(end) - code.addressOf(begin));
    }
    return bytes;
}

} // namespace

LoopFacts countsIn(const MachineCode& code, std::span<const int> blocks)
{
    LoopFacts facts;
    for (const int index : code.instructionsIn(blocks)) {
        if (const Operation& operation = code.operations[index]; operation.isPadding)
            ++facts.padding;
        else
            count(facts, operation, code.isa->semanticsOf(operation));
    }
    return facts;
}

int workingVectorBits(const MachineCode& code, std::span<const int> blocks)
{
    constexpr double leastShare = 0.25;
    int widest = 0;
    double all = 0;
    double withVectors = 0;
    for (const int& block : blocks) {
        const int bits = countsIn(code, {&block, 1}).vectorBits;
        const double heat = code.compilation.heatIn(code.graph.blocks[block].instructions);
        widest = std::max(widest, bits);
        all += heat;
        withVectors += bits > 0 ? heat : 0;
    }
    return withVectors >= leastShare * all ? widest : 0;
}

LoopFacts factsOf(const MachineCode& code, const Loop& loop)
{
    constexpr Address cacheLine = 64;
    LoopFacts facts = countsIn(code, loop.blocks);
    const auto unprintedHead = code.unprintedHeadOf(loop);
    facts.isHeadPrinted = !unprintedHead;
    facts.isPrintedWhole = code.isPrintedWhole(loop);
    facts.bytes = facts.isPrintedWhole ? bytesOf(code, loop) : std::nullopt;
    facts.offsetIn64 = static_cast<int>(unprintedHead.value_or(code.addressOf(code.topOf(loop))) % cacheLine);
    addStride(facts, code, loop);
    return facts;
}

} // namespace asmheat
