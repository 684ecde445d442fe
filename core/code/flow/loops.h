#pragma once

#include "core/code/flow/flow_graph.h"

namespace asmheat {

struct Loop
{
    /// The block at which it is entered or, where the listing does not show that, its first.
    int head = 0;
    /// Ascending, with those of its inner loops.
    std::vector<int> blocks;
    int instructionCount = 0;
    std::optional<int> parent;

    bool contains(int block) const;
    /// Whether the block, one of its own, ends in a branch out of it.
    bool canBeLeftAt(const Block& block) const;
};

struct LoopForest
{
    /// Each loop comes before its inner loops, and siblings in the order of their addresses.
    std::vector<Loop> loops;
    std::vector<std::optional<int>> innermostOfBlock;

    bool hasInnerLoops(const Loop& loop) const;
    /// Whether the jump from one block back to another goes round a loop, as opposed to rejoining its body.
    bool isBackEdge(int from, int to) const;
};

LoopForest findLoops(const FlowGraph& graph);

} // namespace asmheat
