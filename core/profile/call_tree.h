#pragma once

#include "core/profile/attribution/attribution.h"

#include <set>

namespace asmheat {

/// Where the samples fell, by Java method: the fold of their stacks.
struct CallTree
{
    explicit CallTree(const Attribution& attribution);

    struct Node
    {
        CodeKind kind = CodeKind::Method;
        /// Of a method, stub, binary or symbol.
        Method method;
        bool isUsers = false;
        ThreadState state = ThreadState::Running;
        std::optional<int> parent;
        /// How its parent calls it, most of the time. Absent for a root, and for what is no call.
        std::optional<CallDecision::Outcome> call;
        /// Of its hottest code, unless it is only inlined.
        std::optional<Tier> tier;
        /// It or something that it calls is the user's, and has samples.
        bool leadsToUsers = false;
        /// Hottest first.
        std::vector<int> children;
        /// In the unit of the report's heat.
        double total = 0;
        double self = 0;
        /// The part of `self` that may be another line's or method's.
        double vague = 0;
        /// With those of its children.
        int instructions = 0;
        /// In its parent.
        std::set<int> lines;
        /// Null without HotSpot's log.
        const CallDecision* decision = nullptr;
        /// Its hottest instruction, or that of a child.
        std::optional<InstructionRef> hottest;
        /// The hot calls of it, wherever it hangs.
        std::vector<InstructionRef> callSites;
    };

    /// Each comes after its parent.
    std::vector<Node> nodes;
    /// Java's first, and each sort hottest first.
    std::vector<int> roots;
    /// For each stack of the attribution.
    std::vector<int> nodeOfStack;
    /// For each compilation, the node of each instruction.
    std::map<const ProfiledCode*, std::vector<int>> nodesOfCode;
    /// The nodes that each hot call leads to, hottest first.
    std::map<InstructionRef, std::vector<int>> callees;
    /// The samples below each call whose own the stacks tell.
    std::map<InstructionRef, double> heatOfCalls;
    /// Its stacks were walked, and not inferred.
    bool isMeasured = false;
    /// The sum of the roots. Zero for a log without heat.
    double whole = 0;

    std::optional<int> nodeAt(const InstructionRef& instruction) const;
    std::span<const int> calleesOf(const InstructionRef& call) const;
    bool isUnder(int node, int ancestor) const;
    /// Whether a node of the same method lies above it, and so holds its samples already.
    bool isRecursive(int node) const;
};

} // namespace asmheat
