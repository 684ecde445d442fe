#include "core/profile/java_loops.h"

#include "core/code/flow/loop_facts.h"

#include <map>
#include <set>

namespace asmheat {

namespace {

/// A stack within a loop.
struct LoopStack
{
    /// Outermost first.
    std::vector<Frame> frames;
    /// Its bytecode is one that a loop's header has.
    bool steers = false;
    bool isGoto = false;
};

std::vector<LoopStack> stacksIn(const Loop& loop, const MachineCode& code, const Idioms& idioms,
                                const Inlining& inlining)
{
    std::vector<LoopStack> stacks;
    for (const int index : code.instructionsIn(loop.blocks)) {
        const PrintedStack* stack = inlining.printedAt(index);
        if (stack == nullptr || stack->isFalse || (stack->frames.size() == 1 && stack->frames.front().bci < 0) ||
            stack->frames.front().method.isGeneratedByJmh())
            continue;
        // The comment on a bare jump is of the code before it, which may lie before the loop.
        if (stack->steersLoop() || !code.operations[index].isJump() || !idioms.of(index).isEmpty())
            stacks.push_back({stack->frames | std::views::reverse | std::ranges::to<std::vector>(), stack->steersLoop(),
                              stack->bytecode.starts_with("goto")});
    }
    return stacks;
}

/// The loop is in the innermost method that all its stacks pass through, and its header is its first line there.
JavaLoop javaLoopOf(std::vector<LoopStack> stacks)
{
    if (stacks.empty())
        return {};
    // A margin can cut the outer frames off a stack.
    const Method outermost = stacks.front().frames.front().method;
    std::erase_if(stacks, [&outermost](const LoopStack& stack) { return stack.frames.front().method != outermost; });
    const std::vector<Frame>& first = stacks.front().frames;
    std::size_t depth = 0;
    const auto goesDeeper = [&](const LoopStack& stack) {
        return stack.frames.size() > depth + 1 && first.size() > depth + 1 && stack.frames[depth] == first[depth] &&
               stack.frames[depth + 1].method == first[depth + 1].method;
    };
    while (std::ranges::all_of(stacks, goesDeeper))
        ++depth;
    // A `while` loop goes back from its closing brace, a line with no other code.
    const auto lineOf = [depth](const LoopStack& stack) { return stack.frames[depth].line; };
    std::set<std::optional<int>> linesWithCode;
    for (const LoopStack& stack : stacks) {
        if (lineOf(stack) && (!stack.isGoto || stack.frames.size() > depth + 1))
            linesWithCode.insert(lineOf(stack));
    }
    for (LoopStack& stack : stacks) {
        if (!linesWithCode.empty() && lineOf(stack) > *linesWithCode.rbegin())
            stack.steers = false;
    }
    const LoopStack& header = *std::ranges::min_element(stacks, {}, [depth](const LoopStack& stack) {
        const Frame& frame = stack.frames[depth];
        return std::tuple(!frame.line || frame.bci < 0, !stack.steers || stack.frames.size() > depth + 1, frame.line);
    });
    // A test below the loop's first line is that of an `if` in its body.
    const bool isFirstLine = linesWithCode.empty() || lineOf(header) <= *linesWithCode.begin();
    return {.line = JavaLine{header.frames[depth].method, header.frames[depth].line},
            .steersThere = header.steers && isFirstLine && header.frames.size() == depth + 1};
}

bool isMeasuringLoop(const Loop& loop, const MachineCode& code, const Idioms& idioms)
{
    return std::ranges::any_of(loop.blocks, [&](int block) {
        return code.graph.blocks[block].branches &&
               idioms.of(code.graph.blocks[block].instructions.last()).has(Idiom::JmhLoop);
    });
}

/// Whether one loop leads to the other without going round a loop that holds both.
bool leadsTo(const MachineCode& code, const Loop& from, const Loop& to)
{
    constexpr int mostBlocksBetween = 200;
    auto outer = from.parent;
    while (outer && !code.forest.loops[*outer].contains(to.head))
        outer = code.forest.loops[*outer].parent;
    std::set<int> seen{from.head};
    if (outer)
        seen.insert(code.forest.loops[*outer].head);
    for (std::vector pending{from.head}; !pending.empty() && countOf(seen) < mostBlocksBetween;) {
        for (const int block : std::exchange(pending, {})) {
            for (const int next : code.graph.blocks[block].successors()) {
                if (next == to.head)
                    return true;
                if (seen.insert(next).second)
                    pending.push_back(next);
            }
        }
    }
    return false;
}

/// `siblings` are the innermost loops of one Java line.
void assignRoles(std::vector<JavaLoop>& found, const MachineCode& code, const std::vector<int>& siblings)
{
    constexpr int mostSiblings = 32;
    if (siblings.size() < 2 || countOf(siblings) > mostSiblings)
        return;
    std::map<int, std::int64_t> steps;
    for (const int index : siblings)
        steps[index] = std::abs(factsOf(code, code.forest.loops[index]).step.value_or(0));
    const std::int64_t widest = std::ranges::max(steps | std::views::values);
    for (const auto [main, mainStep] : steps) {
        for (const auto [other, step] : steps) {
            if (mainStep != widest || step == 0 || step == widest)
                continue;
            const bool isBefore = leadsTo(code, code.forest.loops[other], code.forest.loops[main]);
            if (isBefore != leadsTo(code, code.forest.loops[main], code.forest.loops[other])) {
                found[main].role = LoopRole::Main;
                found[other].role = isBefore ? LoopRole::Pre : LoopRole::Post;
            }
        }
    }
}

} // namespace

std::vector<JavaLoop> javaLoopsIn(const MachineCode& code, const Idioms& idioms, const Inlining& inlining)
{
    const LoopForest& forest = code.forest;
    std::vector<JavaLoop> found;
    std::map<JavaLine, std::vector<int>> innermostByLine;
    for (const int index : indicesOf(forest.loops)) {
        if (isMeasuringLoop(forest.loops[index], code, idioms)) {
            found.push_back({.role = LoopRole::Measuring});
            continue;
        }
        const bool isOuter = forest.hasInnerLoops(forest.loops[index]);
        found.push_back(javaLoopOf(stacksIn(forest.loops[index], code, idioms, inlining)));
        found.back().role = isOuter ? LoopRole::Outer : LoopRole::Whole;
        if (const auto& line = found.back().line; line && !isOuter)
            innermostByLine[*line].push_back(index);
    }
    for (const std::vector<int>& siblings : innermostByLine | std::views::values)
        assignRoles(found, code, siblings);
    return found;
}

} // namespace asmheat
