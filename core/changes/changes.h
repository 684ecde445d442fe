#pragma once

#include "core/changes/time_changes.h"
#include "core/compare/verdict.h"
#include "core/findings/finding.h"
#include "core/profile/profile.h"

namespace asmheat {

/// A kind of finding that at least one side shows.
struct FindingChange
{
    /// `Unknown` is for a side that prints too little code to have the finding, or is so slow that it would not show.
    enum class Trend : std::uint8_t { Came, Went, Grew, Shrank, Stays, Unknown };

    Trend trend = Trend::Stays;
    /// Null where a side does not show it.
    Sides<const Finding*> finding;
    /// A side that does not show the finding may still have a little of it. Null where it has none.
    Sides<const Finding*> ofAnySize;
    /// Of those, as in `TimeChanges`.
    Sides<double> amount;
    /// Both sides have much of it, and its first place is in other methods on each.
    bool hasMoved = false;

    LeftOrRight shown() const { return finding.right ? LeftOrRight::Right : LeftOrRight::Left; }
    LeftOrRight heavier() const
    {
        return !finding.left || (finding.right && amount.right > amount.left) ? LeftOrRight::Right : LeftOrRight::Left;
    }
};

/// A method that the JIT treats differently, or an intrinsic that only one side has.
struct CallChange
{
    /// In each side's call tree.
    Sides<std::optional<int>> node;
    Sides<std::optional<CallDecision::Outcome>> outcome;
    /// Of the side where it is larger.
    double percent = 0;
};

/// Null where a side does not report it.
using SecondaryChange = Sides<const SecondaryResult*>;

// What leads the page. Each is a fact about the two profiles, ranked by how much of the difference it can account for.

/// The scores differ by no more than their iterations do.
struct WithinNoise
{
    /// The difference is large, and so is the noise.
    bool isUnsteady = false;
};

/// Methods that only one side has.
struct MethodsOfOneSide
{
    LeftOrRight which = LeftOrRight::Left;
    std::vector<TimeChange> parts;
    /// The other side's code and compile records are whole enough to say that they do not run there.
    bool isProven = false;
};

struct IntrinsicOfOneSide
{
    LeftOrRight which = LeftOrRight::Left;
    Method method;
    int vectorBits = 0;
    /// What only the other side has. May be null.
    const Finding* inPlaceOf = nullptr;
};

/// One Java loop, the hottest of the slower side.
struct LoopChange
{
    enum class Aspect : std::uint8_t { VectorWidth, Stores, SameJava };

    Aspect aspect = Aspect::SameJava;
    Sides<const HotLoop*> loops;
};

/// One side's hot code has a barrier with tests and slow paths, and the other's at most marks cards.
struct BarrierOfOneSide
{
    LeftOrRight which = LeftOrRight::Left;
    /// On it and just after it.
    double percent = 0;
    bool otherMarksCards = false;
};

struct SameCode
{
    /// A reason before this one has said where the time went.
    bool isExplained = false;
};

/// The scores differ, though the two recordings are of the same sources, made in the same way.
struct NothingEdited
{
};

using ChangeReason = std::variant<WithinNoise, NothingEdited, MethodsOfOneSide, IntrinsicOfOneSide, BarrierOfOneSide,
                                  LoopChange, FindingChange, CallChange, TimeChange, SameCode>;

/// The difference between two forks in Java's terms. It points into their logs, which it keeps alive.
struct Changes
{
    Sides<ForkRef> forks;
    TimeChanges times;
    /// Each list has its largest first.
    std::vector<FindingChange> findings;
    std::vector<CallChange> calls;
    std::vector<SecondaryChange> secondary;
    /// The paths of the sources that two recordings keep in different versions.
    QStringList editedSources;
    /// Empty where the logs show none.
    std::vector<ChangeReason> reasons;
};

Changes changesOf(const Comparison& comparison, const Verdict& verdict);

QStringList editedSourcesOf(const Log& left, const Log& right);

} // namespace asmheat
