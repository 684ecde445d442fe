#include "core/code/flow/flow_graph.h"

#include "core/code/flow/callee.h"
#include "core/code/flow/loops.h"
#include "core/read/jmh/comments.h"

namespace asmheat {

namespace {

/// JMH splits a region wherever a few dozen bytes have no sample, so execution is taken to run on through a short
/// stretch of unprinted code. Without that, a loop cut in two would be no loop.
constexpr Address widestBridgedGap = 256;

bool neverReturns(const Instruction& call, bool followsTrapRequest)
{
    const auto callee = parseComments(call).relocation("runtime_call");
    // Before JDK 9 the comment does not name the callee, and a margin may have cut it off.
    if (callee && !callee->empty())
        return isTrapStub(*callee) || isThrowingStub(*callee) || callee->starts_with("Deoptimization");
    return followsTrapRequest && (callee || !call.comments.contains("_call}"));
}

/// For each instruction, whether execution can reach the one after it.
std::vector<bool> findFallThroughs(const Compilation& compilation, std::span<const Operation> operations,
                                   const InstructionSet& isa)
{
    std::vector<bool> fallsThrough(operations.size());
    bool followsTrapRequest = false;
    for (const int index : indicesOf(operations)) {
        const Control control = operations[index].control;
        fallsThrough[index] =
            control == Control::Next || control == Control::Branch ||
            (control == Control::Call && !neverReturns(compilation.instructions[index], followsTrapRequest));
        followsTrapRequest =
            control == Control::Next && (followsTrapRequest || isa.loadsTrapRequest(operations[index]));
    }
    return fallsThrough;
}

/// JMH begins a region a few instructions above its first sample, which may be below the head of the hot loop. Only a
/// conditional jump counts, since a slow path ends in a plain one, to code that need not lead back.
std::optional<int> printedBelowTarget(const Compilation& compilation, int index, const Operation& branch)
{
    const auto& instructions = compilation.instructions;
    if (branch.control != Control::Branch || !branch.target || *branch.target >= instructions[index].address)
        return std::nullopt;
    const auto below = std::ranges::lower_bound(instructions, *branch.target, {}, &Instruction::address);
    const int first = static_cast<int>(below - instructions.begin());
    const bool followsGap = first == 0 || compilation.gapBefore[first];
    return followsGap && below->address - *branch.target <= widestBridgedGap ? std::optional(first) : std::nullopt;
}

/// The way from such a target down to the printed code is assumed. That is worth it only for hot code which would
/// otherwise be in no loop, and it must not blur a loop that is printed whole.
void closeLoopsOfUnprintedHead(FlowGraph& graph, const Compilation& compilation, std::span<const Operation> operations)
{
    constexpr double leastShare = 0.05;
    std::vector<std::pair<int, int>> branches;
    for (const Block& block : graph.blocks) {
        const int last = block.instructions.last();
        if (const auto first = block.taken ? std::nullopt : printedBelowTarget(compilation, last, operations[last]))
            branches.emplace_back(*first, last);
    }
    if (branches.empty())
        return;
    // Sums over the instructions above each one.
    const LoopForest printed = findLoops(graph);
    std::vector<int> inLoops{0};
    std::vector<double> heat{0};
    for (const int index : indicesOf(operations)) {
        inLoops.push_back(inLoops.back() + (printed.innermostOfBlock[graph.blockOfInstruction[index]] ? 1 : 0));
        heat.push_back(heat.back() + compilation.heat.at(index, 0).value_or(0));
    }
    for (const auto& [first, last] : branches) {
        if (inLoops[last + 1] == inLoops[first] && heat[last + 1] - heat[first] >= leastShare * heat.back())
            graph.blocks[graph.blockOfInstruction[last]].resumesAt = graph.blockOfInstruction[first];
    }
}

/// The blocks that no printed instruction leads to, although the code right above them is printed.
std::vector<int> orphansOf(const FlowGraph& graph, const Compilation& compilation)
{
    std::vector<bool> isReached(graph.blocks.size());
    for (const Block& block : graph.blocks) {
        for (const int successor : block.successors())
            isReached[successor] = true;
    }
    return indicesWhere(graph.blocks, [&](int index) {
        return index > 0 && !isReached[index] && !compilation.gapBefore[graph.blocks[index].instructions.begin];
    });
}

/// Padding after a jump never runs, and must not pass for the way into the aligned loop below. Other orphans, in a
/// Java method with a table switch, are taken for the cases of the nearest one.
void connectOrphans(FlowGraph& graph, const Compilation& compilation, std::span<const Operation> operations)
{
    const std::vector<int> switches = indicesWhere(graph.blocks, [&](int index) {
        return compilation.origin.method.isJava() &&
               operations[graph.blocks[index].instructions.last()].isIndirectJump();
    });
    for (const int orphan : orphansOf(graph, compilation)) {
        const IndexRange range = graph.blocks[orphan].instructions;
        if (std::ranges::all_of(operations.subspan(range.begin, range.size()), &Operation::isPadding)) {
            graph.blocks[orphan].next.reset();
        } else if (!switches.empty() && !compilation.instructions[range.begin].preamble.contains('[')) {
            const auto below = std::ranges::lower_bound(switches, orphan);
            graph.blocks[below == switches.begin() ? *below : *std::prev(below)].cases.push_back(orphan);
        }
    }
}

} // namespace

std::vector<int> Block::successors() const
{
    std::vector<int> all;
    for (const auto successor : {next, taken, resumesAt}) {
        if (successor)
            all.push_back(*successor);
    }
    appendTo(all, cases);
    return all;
}

std::optional<int> FlowGraph::jumpTarget(int instruction) const
{
    const auto taken = endsBlock(instruction) ? blockAt(instruction).taken : std::nullopt;
    return taken.transform([this](int block) { return blocks[block].instructions.begin; });
}

FlowGraph buildFlowGraph(const Compilation& compilation, std::span<const Operation> operations,
                         const InstructionSet& isa)
{
    const auto targetOf = [&](int index) {
        const Operation& operation = operations[index];
        return operation.isJump() && operation.target ? compilation.indexOf(*operation.target) : std::nullopt;
    };
    const std::vector<bool> fallsThrough = findFallThroughs(compilation, operations, isa);

    std::vector<bool> startsBlock = compilation.gapBefore;
    startsBlock.push_back(true);
    startsBlock.front() = true;
    for (const int index : indicesOf(operations)) {
        // Runs of `hlt` fill the space after a method: one block serves them all.
        const bool isFiller = operations[index].control == Control::Halt && index + 1 < countOf(operations) &&
                              operations[index + 1].control == Control::Halt;
        if (operations[index].isJump() || (!fallsThrough[index] && !isFiller))
            startsBlock[index + 1] = true;
        if (const auto target = targetOf(index))
            startsBlock[*target] = true;
    }

    FlowGraph graph;
    for (const int index : indicesOf(operations)) {
        if (startsBlock[index])
            graph.blocks.push_back({.instructions = {index, index}});
        ++graph.blocks.back().instructions.end;
        graph.blocks.back().pollsSafepoint |= compilation.instructions[index].comments.contains("{poll}");
        graph.blockOfInstruction.push_back(countOf(graph.blocks) - 1);
    }
    const auto& instructions = compilation.instructions;
    for (Block& block : graph.blocks) {
        const int last = block.instructions.last();
        block.branches = operations[last].control == Control::Branch;
        if (const auto target = targetOf(last))
            block.taken = graph.blockOfInstruction[*target];
        if (fallsThrough[last] && last + 1 < countOf(instructions) &&
            instructions[last + 1].address - instructions[last].address <= widestBridgedGap)
            block.next = graph.blockOfInstruction[last + 1];
    }
    connectOrphans(graph, compilation, operations);
    closeLoopsOfUnprintedHead(graph, compilation, operations);
    for (const int index : indicesOf(graph.blocks)) {
        for (const int next : graph.blocks[index].successors())
            graph.waysIn.emplace_back(next, index);
    }
    std::ranges::sort(graph.waysIn);
    return graph;
}

} // namespace asmheat
