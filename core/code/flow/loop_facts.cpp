#include "core/code/flow/loop_facts.h"

namespace asmheat {

namespace {

std::optional<std::int64_t> stepOf(const Semantics& semantics)
{
    if (semantics.name == "inc" || semantics.name == "dec")
        return semantics.name == "inc" ? 1 : -1;
    const bool adds = semantics.name == "add";
    if ((!adds && semantics.name != "sub") || semantics.operands.back().kind != OperandKind::Immediate)
        return std::nullopt;
    return adds ? semantics.operands.back().value : -semantics.operands.back().value;
}

/// Looks back from a comparison, round the loop, for the latest write to a register that it reads.
std::optional<std::int64_t> counterStep(std::span<const Semantics> body, int comparison)
{
    constexpr int furthest = 400;
    for (const Operand& operand : body[comparison].operands) {
        for (int back = 1; operand.kind == OperandKind::Register && back < std::min(countOf(body), furthest); ++back) {
            const Semantics& earlier = body[(comparison - back + countOf(body)) % countOf(body)];
            if (earlier.operands.empty() || earlier.operands.front().kind != OperandKind::Register || earlier.stores ||
                earlier.name == "cmp" || earlier.name == "test" ||
                !earlier.operands.front().base->aliases(*operand.base))
                continue;
            if (const auto step = stepOf(earlier))
                return step;
            break;
        }
    }
    return std::nullopt;
}

void count(LoopFacts& facts, const Operation& operation, const Semantics& semantics)
{
    const bool usesStack = std::ranges::any_of(semantics.operands, [](const Operand& operand) {
        return operand.kind == OperandKind::Memory && operand.base && operand.base->bank == Bank::Stack;
    });
    ++facts.instructions;
    facts.branches += operation.isJump() ? 1 : 0;
    facts.calls += operation.control == Control::Call ? 1 : 0;
    facts.conditionalMoves += semantics.isConditionalMove ? 1 : 0;
    facts.stores += semantics.stores ? 1 : 0;
    facts.stackAccesses += usesStack ? 1 : 0;
    facts.vectorBits = std::max(facts.vectorBits, semantics.vectorBits);
}

} // namespace

LoopFacts factsOf(const MachineCode& code, const Loop& loop)
{
    constexpr Address cacheLine = 64;
    const auto& blocks = code.graph.blocks;
    LoopFacts facts{.bytes = 0, .offsetIn64 = static_cast<int>(code.addressOf(code.topOf(loop)) % cacheLine)};
    std::vector<Semantics> body;
    std::optional<int> comparison;
    std::vector<int> exitTests;
    for (const int index : loop.blocks) {
        const Block& block = blocks[index];
        for (const int instruction : block.instructions.indices()) {
            if (code.operations[instruction].isPadding)
                continue;
            body.push_back(code.isa->semanticsOf(code.operations[instruction]));
            count(facts, code.operations[instruction], body.back());
            if (body.back().name == "cmp")
                comparison = countOf(body) - 1;
            const bool leaves =
                !block.next || !block.taken || !loop.contains(*block.next) || !loop.contains(*block.taken);
            if (const auto condition = body.back().condition;
                condition && condition->isSignedOrder() && leaves && comparison)
                exitTests.push_back(*comparison);
        }
        const int end = block.instructions.end;
        if (end == code.compilation.all().end || code.compilation.gapBefore[end])
            facts.bytes.reset();
        else if (facts.bytes)
            *facts.bytes += static_cast<std::int64_t>(code.addressOf(end) - code.addressOf(block.instructions.begin));
    }
    facts.padding = loop.instructionCount - facts.instructions;
    for (const int test : exitTests | std::views::reverse | std::views::take(4))
        facts.step = facts.step ? facts.step : counterStep(body, test);
    return facts;
}

} // namespace asmheat
