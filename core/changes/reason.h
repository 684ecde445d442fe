#pragma once

#include "core/changes/source_edit.h"
#include "core/changes/time_changes.h"
#include "core/compare/verdict.h"
#include "core/findings/finding.h"

namespace asmheat {

class ReasonContext;
struct Reason;
using Reasons = std::vector<Reason>;

// The evidence for each kind of reason. Its rule, `findIn`, is in a file of its name.

/// One side runs much of its code in the interpreter, or as C1 made it.
struct TierChange
{
    Tier tier = Tier::Interpreter;

    static Reasons findIn(const ReasonContext& context);
};

/// One loop of the program, which the JIT has compiled differently.
struct LoopChange
{
    enum class Aspect : std::uint8_t { VectorWidth, Selects, Fences, Barrier, Fields };

    Aspect aspect = Aspect::VectorWidth;
    /// Where it has what may slow a loop, even if the scores do not differ.
    LeftOrRight burdened = LeftOrRight::Left;
    /// Null where the log shows no loop, and the facts are of all its hot code.
    Sides<const HotLoop*> loops;
    Sides<LoopFacts> facts;
    /// What only the slower loop suffers from. May be null.
    const Finding* finding = nullptr;
    /// For `Fields`, those that only the slower loop stores, such as `Random.i`.
    QStringList fields;

    static Reasons findIn(const ReasonContext& context);
};

struct FindingChange
{
    /// Null on a side that has next to none of it.
    Sides<const Finding*> finding;
    /// What that side has in its place. May be null.
    const Finding* replacement = nullptr;
    /// For a costly call that only one side has: the other has no sample in the method at all.
    bool isCallGone = false;

    static Reasons findIn(const ReasonContext& context);
};

/// A method that only one side has samples in.
struct MethodOfOneSide
{
    Method method;
    /// The other side's stacks or compile records say that it does not run there.
    bool isProven = false;

    static Reasons findIn(const ReasonContext& context);
};

/// A hot loop, where the other side has none.
struct LoopOfOneSide
{
    const HotLoop* loop = nullptr;

    static Reasons findIn(const ReasonContext& context);
};

struct EditedLines
{
    const SourceEdit* edit = nullptr;
    SourceEdit::Hunk lines;
    /// The calls of libraries that are written on one side only, the costliest first.
    Sides<std::vector<Method>> ownCalls;

    static Reasons findIn(const ReasonContext& context);
};

/// Where the time moved, with no mechanism to name.
struct MovedTime
{
    const TimeChange* part = nullptr;
    /// The line that holds most of it.
    Sides<std::optional<JavaLine>> line;

    static Reasons findIn(const ReasonContext& context);
};

/// Why two sides differ in time or, where that is not known, how they differ.
struct Reason
{
    /// A sample that fits two kinds counts for the earlier.
    using Evidence =
        std::variant<TierChange, LoopChange, FindingChange, MethodOfOneSide, LoopOfOneSide, EditedLines, MovedTime>;

    Evidence evidence;
    /// Indices into each side's samples. No two reasons share one.
    Sides<std::vector<int>> samples;
    /// What those come to, as in `TimeChanges`.
    Sides<double> amount;
    /// Its lines have changed by more than the call that it names.
    bool exceedsItsCall = false;
    /// For a call that both sides make: the method within it that holds most of the change. Empty for none.
    Method within;

    template<typename Kind>
    bool is() const
    {
        return std::holds_alternative<Kind>(evidence);
    }
    double change() const { return amount.change(); }
    LeftOrRight heavier() const { return change() > 0 ? LeftOrRight::Right : LeftOrRight::Left; }
};

} // namespace asmheat
