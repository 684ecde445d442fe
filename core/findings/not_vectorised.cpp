#include "core/code/flow/carried_chain.h"
#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"

// A counted loop over arrays of numbers that works on one element at a time, and that nothing else explains:
//      2.9%  mov  0x1c(%r10,%rdx,4),%r11d
//      1.4%  imul 0x1c(%rax,%rdx,4),%r8d
//      1.8%  mov  %r8d,0x1c(%r10,%rdx,4)

namespace asmheat {
namespace {

using Obstacle = NotVectorised::Obstacle;

/// No JIT makes vectors of objects, so it would be no news.
bool worksOnNumbers(const HotLoop& loop)
{
    bool touchesArray = false;
    for (const InstructionRef& instruction : loop.ownInstructions()) {
        const PrintedStack* stack = loop.profiled->inlining.printedAt(instruction.index);
        const std::string_view bytecode = stack ? stack->bytecode : std::string_view();
        if (bytecode.starts_with("aa") || bytecode.starts_with("new") || instruction.labels().has(Idiom::TypeCheck) ||
            instruction.labels().has(Idiom::Allocation))
            return false;
        touchesArray = touchesArray || bytecode.substr(std::min<std::size_t>(1, bytecode.size())) == "aload" ||
                       bytecode.ends_with("astore");
    }
    return touchesArray || loop.facts.elements;
}

bool comesFromElement(const InstructionWindow& window, int index, std::optional<Register> value, int steps = 6)
{
    const int writer = window.writerOf(index, value).value_or(-1);
    if (writer < 0 || window.loads(writer))
        return writer >= 0 && window.memoryOf(writer)->index;
    const Semantics& own = window.semantics(writer);
    return steps > 0 && std::ranges::any_of(own.operands | std::views::drop(own.readsDestination ? 0 : own.writes),
                                            [&](const Operand& operand) {
                                                return comesFromElement(window, writer, operand.base, steps - 1);
                                            });
}

/// An integer division, or an element whose index comes from another. No JIT makes vectors of those either.
bool needsScalars(const HotLoop& loop)
{
    const InstructionWindow window(loop.profiled->code);
    return std::ranges::any_of(loop.ownInstructions(), [&window](const InstructionRef& each) {
        const Operand* memory = window.memoryOf(each.index);
        return classOf(each.semantics()) == OperationClass::IntegerDivision ||
               (memory && comesFromElement(window, each.index, memory->index));
    });
}

/// The short loops before and after a vector loop are scalar by design.
bool hasVectorTwin(const HotLoop& loop)
{
    const MachineCode& code = loop.profiled->code;
    return std::ranges::any_of(indicesOf(code.forest.loops), [&](int other) {
        return loop.profiled->javaLoops[other].line == loop.java().line &&
               countsIn(code, code.forest.loops[other].blocks).vectorBits > 0;
    });
}

Obstacle obstacleIn(const HotLoop& loop)
{
    const MachineCode& code = loop.profiled->code;
    int exits = 0;
    int forks = 0;
    for (const int index : loop.loop().blocks) {
        const Block& block = code.graph.blocks[index];
        if (block.branches && loop.profiled->idioms.of(block.instructions.last()).isEmpty())
            ++(loop.loop().canBeLeftAt(block) ? exits : forks);
    }
    if (loop.calls > 0)
        return Obstacle::Call;
    if (exits > 1)
        return Obstacle::EarlyExit;
    if (forks > 0 || loop.facts.conditionalMoves > 0)
        return Obstacle::Branch;
    if (!loop.facts.elements)
        return Obstacle::Stride;
    // The counter is carried too, in a step or two.
    const auto chain = carriedChainOf(code, loop.loop());
    return chain && countOf(chain->instructions) > std::max<std::int64_t>(2, loop.facts.elements.value_or(0))
               ? Obstacle::CarriedValue
               : Obstacle::Unknown;
}

} // namespace

Findings NotVectorised::findIn(const RuleContext& context)
{
    constexpr double leastPercent = 15;
    constexpr double leastShareOfLoop = 2.0 / 3;
    Findings findings;
    for (const HotLoop* loop : context.loops()) {
        const MachineCode& code = loop->profiled->code;
        const double percent = context.percentOn(loop->ownInstructions());
        if (!loop->facts.step || code.forest.hasInnerLoops(loop->loop()) || code.compilation.origin.tier == Tier::C1 ||
            percent < std::max(leastPercent, leastShareOfLoop * context.percent(loop->ownHeat)) ||
            !worksOnNumbers(*loop) || needsScalars(*loop) || hasVectorTwin(*loop))
            continue;
        const Obstacle obstacle = obstacleIn(*loop);
        Finding finding = context.findingInLoop(NotVectorised{obstacle}, loop->ownInstructions(), *loop);
        // Where only some elements are touched, the loop may be anything that has an array in it.
        const bool walksArray = loop->facts.elements || (obstacle == Obstacle::Stride && loop->checks == 0);
        if (walksArray && !finding.isInLibrary())
            findings.push_back(std::move(finding));
    }
    return findings;
}

} // namespace asmheat
