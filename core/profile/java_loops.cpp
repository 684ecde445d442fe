#include "core/profile/java_loops.h"

#include "core/profile/heat_scale.h"
#include "core/support/text.h"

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
    bool isOfPoll = false;
};

std::vector<LoopStack> stacksIn(const ProfiledCode& profiled, const Loop& loop)
{
    const MachineCode& code = profiled.code;
    std::vector<LoopStack> stacks;
    for (const int block : loop.blocks) {
        for (const int index : code.graph.blocks[block].instructions.indices()) {
            const Inlining::Stack* stack = profiled.inlining.printedAt(index);
            if (stack == nullptr || stack->replacesFalseOne ||
                (stack->frames.size() == 1 && stack->frames.front().bci < 0) ||
                isGeneratedByJmh(profiled.inlining.nodes[stack->node].method))
                continue;
            const std::string_view bytecode = parseComments(code.compilation.instructions[index]).bytecode;
            const bool steers = steersLoop(bytecode);
            // C2 gives the jumps that it makes itself the position of whatever came before the loop.
            const Control control = code.operations[index].control;
            if (!steers && (control == Control::Jump || control == Control::Branch) &&
                profiled.idioms.of(index).isEmpty())
                continue;
            stacks.push_back({stack->frames | std::views::reverse | std::ranges::to<std::vector>(), steers,
                              bytecode.starts_with("goto"),
                              steers && profiled.idioms.of(index).has(Idiom::SafepointPoll)});
        }
    }
    return stacks;
}

/// A poll's stack is exact. Where most stacks are in its method too, the others have strayed into the loop.
void keepToMethodOfPoll(std::vector<LoopStack>& stacks)
{
    if (std::ranges::count_if(stacks, &LoopStack::isOfPoll) != 1)
        return;
    const std::vector<Frame> poll = std::ranges::find_if(stacks, &LoopStack::isOfPoll)->frames;
    const auto isOutside = [&poll](const LoopStack& stack) {
        return stack.frames.size() < poll.size() || stack.frames[poll.size() - 1].method != poll.back().method ||
               !std::equal(poll.begin(), poll.end() - 1, stack.frames.begin());
    };
    if (2 * std::ranges::count_if(stacks, isOutside) < countOf(stacks))
        std::erase_if(stacks, isOutside);
}

/// The loop is in the innermost method that all its stacks pass through, and its header is its first line there.
JavaLoop javaLoopOf(const ProfiledCode& profiled, const Loop& loop)
{
    std::vector<LoopStack> stacks = stacksIn(profiled, loop);
    if (stacks.empty())
        return {};
    if (!profiled.code.forest.hasInnerLoops(loop))
        keepToMethodOfPoll(stacks);
    // A margin can cut the outer frames off a stack.
    const std::string_view outermost = stacks.front().frames.front().method;
    std::erase_if(stacks, [outermost](const LoopStack& stack) { return stack.frames.front().method != outermost; });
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
    return {.line = JavaLine{unescaped(header.frames[depth].method), header.frames[depth].line},
            .steersThere = header.steers && isFirstLine && header.frames.size() == depth + 1};
}

bool isMeasuringLoop(const ProfiledCode& profiled, int index)
{
    const MachineCode& code = profiled.code;
    const Loop& loop = code.forest.loops[index];
    return std::ranges::any_of(loop.blocks, [&](int block) {
        return code.graph.blocks[block].branches &&
               profiled.idioms.of(code.graph.blocks[block].instructions.last()).has(Idiom::JmhLoop);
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

std::vector<JavaLoop> findJavaLoops(const ProfiledCode& profiled)
{
    const LoopForest& forest = profiled.code.forest;
    std::vector<JavaLoop> found;
    std::map<JavaLine, std::vector<int>> innermostByLine;
    for (const int index : indicesOf(forest.loops)) {
        if (isMeasuringLoop(profiled, index)) {
            found.push_back({.role = LoopRole::Measuring});
            continue;
        }
        const bool isOuter = forest.hasInnerLoops(forest.loops[index]);
        found.push_back(javaLoopOf(profiled, forest.loops[index]));
        found.back().role = isOuter ? LoopRole::Outer : LoopRole::Whole;
        if (const auto& line = found.back().line; line && !isOuter)
            innermostByLine[*line].push_back(index);
    }
    for (const std::vector<int>& siblings : innermostByLine | std::views::values)
        assignRoles(found, profiled.code, siblings);
    return found;
}

int checksIn(const ProfiledCode& profiled, const Loop& loop)
{
    return static_cast<int>(std::ranges::count_if(loop.blocks, [&profiled](int index) {
        const Block& block = profiled.code.graph.blocks[index];
        return block.branches && isCheck(profiled.idioms.of(block.instructions.last()));
    }));
}

int sampledCallsIn(const MachineCode& code, const Loop& loop)
{
    std::vector<int> blocks = loop.blocks;
    std::erase_if(blocks, [&code](int block) {
        return valueOf(code.compilation.heat.sum(code.graph.blocks[block].instructions)) <= 0;
    });
    return countsIn(code, blocks).calls;
}

std::vector<HotLoop> findHotLoops(const ForkRef& fork)
{
    const HeatScale scale(fork);
    std::vector<HotLoop> loops;
    for (const CodePtr& code : codeOf(fork)) {
        const std::vector<double> ownHeat = code->ownHeatOfLoops();
        for (const int index : indicesOf(ownHeat)) {
            if (scale.percent(ownHeat[index]) < hotLoopPercent)
                continue;
            const ProfiledCode& profiled = profiledCodeOf(fork, *code);
            const Loop& loop = code->forest.loops[index];
            std::vector<int> ownBlocks = loop.blocks;
            std::erase_if(ownBlocks, [&](int block) { return code->forest.innermostOfBlock[block] != index; });
            LoopFacts facts = factsOf(*code, loop);
            facts.vectorBits = workingVectorBits(*code, ownBlocks);
            loops.push_back({&profiled, index, &javaLoopsOf(fork, *code)[index], facts, checksIn(profiled, loop),
                             sampledCallsIn(*code, loop), valueOf(code->heatOf(loop)), ownHeat[index]});
        }
    }
    std::ranges::stable_sort(loops, std::greater(), &HotLoop::heat);
    return loops;
}

} // namespace

const std::vector<JavaLoop>& javaLoopsOf(const ForkRef& fork, const MachineCode& code)
{
    return fork.log->analysis.of(&code, [&] { return findJavaLoops(profiledCodeOf(fork, code)); });
}

std::vector<Spot> HotLoop::ownInstructions() const
{
    const MachineCode& code = in->code;
    std::vector<Spot> spots;
    for (const int block : loop().blocks) {
        for (const int instruction : code.graph.blocks[block].instructions.indices()) {
            if (code.forest.innermostOfBlock[block] == index && !code.operations[instruction].isPadding)
                spots.push_back({in, instruction});
        }
    }
    return spots;
}

Place HotLoop::placeIn(const ForkRef& fork) const
{
    Place place = Place::of(fork);
    place.region = in->code.regionOf(in->code.headOf(loop()), fork.profile());
    place.loop = index;
    return place;
}

const std::vector<HotLoop>& hotLoopsOf(const ForkRef& fork)
{
    return fork.log->analysis.of(&fork.profile(), [&fork] { return findHotLoops(fork); });
}

bool isCheck(const IdiomLabels& labels)
{
    return labels.has(Idiom::RangeCheck) || labels.has(Idiom::NullCheck) || labels.has(Idiom::TypeCheck);
}

} // namespace asmheat
