#pragma once

#include "core/profile/java_names.h"
#include "core/profile/method_shares.h"
#include "core/profile/profiled_code.h"

#include <set>

namespace asmheat {

/// Where one fork's samples fell, by Java method. It joins the inline stacks of all compilations with the calls between
/// them. perfasm records no stacks, so a callee hangs under a caller only if that is its one hot caller.
struct CallTree
{
    enum class Kind : std::uint8_t {
        Method,
        /// JMH's measuring loop, without what is inlined into it.
        Harness,
        /// The part of its parent's compilation that the log does not print.
        Unprinted,
        /// Compiled methods that are too cold for JMH to name.
        OtherCompiled,
        Interpreter,
        Stub,
        OutsideJava,
        /// The JVM, the kernel or a library.
        Binary,
        Symbol,
        Logging,
        /// What the log says nothing about.
        Unlisted
    };

    using Outcome = CallDecision::Outcome;

    struct Node
    {
        Kind kind = Kind::Method;
        /// Of a method, stub, binary or symbol.
        QString name;
        std::optional<int> parent;
        /// How its parent calls it. Absent for a root, and for what is no call.
        std::optional<Outcome> call;
        /// Hottest first.
        std::vector<int> children;
        /// Of the first event, as printed.
        double total = 0;
        double self = 0;
        /// The part of `self` that lies far from any comment, and so may be another line's or method's.
        double vague = 0;
        /// With those of its children.
        int instructions = 0;
        /// In its parent.
        std::set<int> lines;
        /// Null without HotSpot's log.
        const CallDecision* decision = nullptr;
        /// Its hottest compilation, unless it is inlined.
        const MethodShare* compiled = nullptr;
        /// Its hottest instruction, or that of a child.
        std::optional<Spot> spot;
        /// The hot calls of it, wherever it hangs.
        std::vector<Spot> callSites;
    };

    std::vector<Node> nodes;
    /// Java's first, and each sort hottest first.
    std::vector<int> roots;
    /// For each compilation, the node of each instruction.
    std::map<const ProfiledCode*, std::vector<int>> nodesOfCode;
    /// The nodes that each hot call leads to, hottest first.
    std::map<Spot, std::vector<int>> callees;
    /// The sum of the roots. Zero for a log without heat.
    double whole = 0;

    std::optional<int> nodeAt(const Spot& spot) const;
    std::span<const int> calleesOf(const Spot& call) const;
    bool isUnder(int node, int ancestor) const;
    /// The innermost line of the user's own code that leads to the instruction, through the calls above it if need be.
    std::optional<JavaLine> usersLineOf(const Spot& spot) const;
    /// The outermost method of the platform between that line and the instruction.
    std::optional<int> platformCallOf(const Spot& spot) const;
};

const CallTree& callTreeOf(const ForkRef& fork);

bool isUsersMethod(const CallTree::Node& node);

} // namespace asmheat
