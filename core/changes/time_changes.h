#pragma once

#include "core/compare/comparison.h"
#include "core/profile/profile.h"
#include "core/profile/time_ratio.h"

namespace asmheat {

/// What one part of the program costs on each side. A user's method counts without what it calls, and a method of the
/// platform with it, since the user can change only the call.
struct TimeChange
{
    enum class Part : std::uint8_t { OwnCode, PlatformCall, OutsideJava, Profiler, Rest };

    Part part = Part::Rest;
    /// Empty unless the part is a method. The lambdas of one method are one part, whose name has no number.
    Method method;
    Sides<double> amount;
    /// Of that amount, what is in the stubs and lambda wrappers that its calls go through.
    Sides<double> inCallGlue;
    /// Its hottest node in each side's call tree.
    Sides<std::optional<int>> node;
    /// The nodes whose own samples it is made of.
    Sides<std::vector<int>> nodes;
    bool exceedsNoise = false;

    double change() const { return amount.change(); }
    /// Whether it is more than the call tree shows as the method's own code.
    bool includesCallGlue() const
    {
        constexpr double leastShare = 0.1;
        return part == Part::OwnCode && inCallGlue.larger() >= leastShare * amount.larger();
    }
};

struct TimeChanges
{
    /// The amounts are then nanoseconds per operation, and else percent of the samples.
    bool isOfTime = false;
    bool isOfProgram = false;
    /// Both sides have stacks that a profiler walked.
    bool isMeasured = false;
    Sides<double> whole;
    /// They add up to the whole, the largest change first. Empty where the two sides' heat cannot be compared.
    std::vector<TimeChange> parts;

    /// By the key of a method of the left side: the key that it has on the right, where it is renamed or moved.
    std::map<QString, QString> renamed;

    Sides<double> samples;
    /// By what share an amount that has not changed may still differ between the two runs.
    double scatter = 0;

    double change() const { return whole.change(); }
    /// As `keyOfMethod`, where each side's benchmark method is the counterpart of the other's.
    QString keyOfNode(const CallTree::Node& node, const ForkRef& fork) const;
    /// Whether the parts have kept their shares, so that no one of them makes the difference.
    bool isUniform() const;
    /// More than sampling and the scatter of the runs would give.
    bool exceedsNoise(Sides<double> amount) const;
};

/// The shares are those of the two forks. With sides that stand for their benchmarks, the wholes are the benchmarks'.
TimeChanges timeChangesOf(const Comparison& comparison, const std::optional<TimeRatio>& ratio);

/// Whether another method changed much the other way. HotSpot's comments are sparse, so the same work can
/// count for a caller on one side, and for what is inlined into it on the other.
bool mayOnlyHaveMoved(const TimeChange& part, const TimeChanges& times);

/// What knows a method again in another run.
QString keyOfMethod(const Method& method);

} // namespace asmheat
