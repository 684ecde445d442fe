#pragma once

#include "core/changes/reason.h"

namespace asmheat {

/// A method that the JIT treats differently, or an intrinsic that only one side has.
struct CallChange
{
    /// In each side's call tree.
    Sides<std::optional<int>> node;
    Sides<std::optional<CallDecision::Outcome>> outcome;
    /// Of the side where it is larger.
    double percent = 0;

    LeftOrRight shown() const { return node.right ? LeftOrRight::Right : LeftOrRight::Left; }
};

/// Null where a side does not report it.
using SecondaryChange = Sides<const SecondaryResult*>;

struct EditedLine
{
    /// Indices into the edits, into the hunks of that one, and into its side's lines.
    int edit = 0;
    int hunk = 0;
    /// Absent for a sample without a line, in a method whose known lines are all edited.
    std::optional<int> line;

    bool isInHunkOf(const EditedLine& other) const { return edit == other.edit && hunk == other.hunk; }
    auto operator<=>(const EditedLine&) const = default;
};

/// The difference between two forks in Java's terms. It points into their logs, which it keeps alive.
struct Changes
{
    Changes(const Comparison& comparison, const Verdict& verdict);
    /// Its reasons point into it.
    Q_DISABLE_COPY_MOVE(Changes)
    ~Changes() = default;

    Sides<ForkRef> forks;
    std::optional<TimeRatio> ratio;
    TimeChanges times;
    /// Absent unless the scores differ, and the profiles give times.
    std::optional<LeftOrRight> slower;
    bool isSameCode = false;
    /// Two recordings of one recipe, whose files differ, as far as they tell, at most in comments and the order of
    /// methods.
    bool isSameProgram = false;
    std::vector<SourceEdit> edits;
    /// Files that differ, and that a recording does not keep. Absent where that is not known.
    std::optional<QStringList> otherFiles;
    /// For each stack of a side's profile, the outermost edited line in it. A cosmetic edit has none.
    Sides<std::vector<std::optional<EditedLine>>> editOfStack;
    // Each list has its largest first.
    std::vector<CallChange> calls;
    std::vector<SecondaryChange> secondary;
    /// With a slower side, each is a reason why it is slower.
    Reasons reasons;

    /// For a weight of that side's samples, as in `TimeChanges`.
    double amountOf(LeftOrRight which, double weight) const;
    /// Of each side's samples.
    Sides<double> percentsOf(Sides<double> amount) const;
    /// Shares are known far better than scores that scatter, and a machine that drifts leaves them as they are.
    bool hasOtherShare(Sides<double> amount) const;
    /// In more than comments.
    bool isEdited() const;
    /// Nothing but the scores differs.
    bool isOnlyNoise() const { return isSameProgram && reasons.empty(); }
    /// The share of the difference that the reasons leave over.
    double unexplained() const;
    /// Whether the forks scatter enough for the samples without a reason to differ by that much.
    bool isRestWithinScatter() const;
};

/// The few aligned pairs in a row whose time changed most. Empty where the hot code is the same, or shows no change.
IndexRange mostChangedPairs(const Comparison& comparison, const Changes& changes);

} // namespace asmheat
