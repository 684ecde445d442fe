#pragma once

#include "core/profile/attribution/blame.h"
#include "core/profile/java_loops.h"

namespace asmheat {

/// A compilation with what ties its samples to Java code.
struct ProfiledCode
{
    ProfiledCode(const MachineCode& machineCode, const CompileRecord* compileRecord);

    const MachineCode& code;
    Idioms idioms;
    /// Null without HotSpot's log.
    const CompileRecord* record;
    Inlining inlining;
    Blames blames;
    /// One for each loop of the code.
    std::vector<JavaLoop> javaLoops;

    /// Null where the JIT wrote nothing about that bytecode.
    const SiteRecord* siteAt(const SitePath& path) const;
    /// For an instruction that HotSpot names a call of Java code at: one for each method that it may call.
    std::vector<const CallDecision*> decisionsAt(int instruction) const;
};

/// It lasts as long as a `ForkRef` to the fork.
const ProfiledCode& profiledCodeOf(const ForkRef& fork, const MachineCode& code);

/// One instruction of a fork.
struct InstructionRef
{
    const ProfiledCode* profiled = nullptr;
    int index = 0;

    const MachineCode& code() const { return profiled->code; }
    Address address() const { return code().addressOf(index); }
    Semantics semantics() const { return code().semanticsAt(index); }
    const IdiomLabels& labels() const { return profiled->idioms.of(index); }
    std::span<const Frame> frames() const { return profiled->inlining.framesOf(index); }
    std::optional<int> innermostLoop() const { return code().loopAt(index); }
    /// Whether a loop of the program, and not only JMH's, repeats it within its compilation.
    bool isInLoop() const
    {
        return innermostLoop() && profiled->javaLoops[innermostLoop().value_or(0)].role != LoopRole::Measuring;
    }
    /// What it is blamed for, as printed.
    double heat() const { return profiled->blames.heatOn(index); }
    Place placeIn(const ForkRef& fork) const { return code().placeOf(index, fork); }

    auto operator<=>(const InstructionRef&) const = default;
};

/// `merge` for a call of Java code, and empty for any other instruction.
QString javaCalleeOf(const InstructionRef& call);
/// Whether the receiver decides at run time where the call goes.
bool isVirtualCall(const InstructionRef& call);
/// What the JIT decided about calling that method there. Null without HotSpot's log.
const CallDecision* decisionToCall(const InstructionRef& site, const Method& callee);

} // namespace asmheat
