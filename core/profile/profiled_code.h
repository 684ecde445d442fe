#pragma once

#include "core/profile/blame.h"
#include "core/profile/inlining.h"

namespace asmheat {

/// A compilation with what ties its samples to Java code. It lasts as long as its log.
struct ProfiledCode
{
    ProfiledCode(const ForkRef& fork, const MachineCode& machineCode);

    const MachineCode& code;
    const Idioms& idioms;
    /// Null without HotSpot's log.
    const CompileRecord* record;
    Inlining inlining;
    Blames blames;

    /// Null where the JIT wrote nothing about the bytecode that these frames end in.
    const SiteRecord* siteOf(std::span<const Frame> frames) const;
    /// For an instruction that HotSpot names a call of Java code at: one for each method that it may call.
    std::vector<const CallDecision*> decisionsAt(int instruction) const;
};

const ProfiledCode& profiledCodeOf(const ForkRef& fork, const MachineCode& code);

/// One instruction of a fork.
struct Spot
{
    const ProfiledCode* in = nullptr;
    int instruction = 0;

    std::span<const Frame> frames() const { return in->inlining.framesOf(instruction); }
    /// What it is blamed for, as printed.
    double heat() const { return in->blames.heatOn(instruction); }
    Place placeIn(const ForkRef& fork) const { return in->code.placeOf(instruction, fork); }
    auto operator<=>(const Spot&) const = default;
};

/// `merge` for a call of Java code, and empty for any other instruction.
QString javaCalleeOf(const Spot& call);
/// Whether the receiver decides at run time where the call goes.
bool isVirtualCall(const Spot& call);

} // namespace asmheat
