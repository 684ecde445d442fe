#pragma once

#include "core/changes/changes.h"

namespace asmheat {

/// What the rules for reasons look at: two profiles, and the samples that no reason has taken yet.
class ReasonContext
{
public:
    ReasonContext(const Changes& changes, const CodeChanges& code);

    const Changes& changes() const { return m_changes; }
    const CodeChanges& code() const { return m_code; }
    const ForkRef& fork(LeftOrRight which) const { return m_changes.forks[which]; }
    const Profile& profile(LeftOrRight which) const { return profileOf(fork(which)); }

    std::vector<int> samplesWhere(LeftOrRight which, const SampleFilter& matches) const;
    /// Adds those to the reason's.
    void addSamples(Reason& reason, LeftOrRight which, const SampleFilter& matches) const;
    std::vector<int> samplesOf(LeftOrRight which, const TimeChange& part) const;
    /// In the method, or in what it calls.
    std::vector<int> samplesBelow(LeftOrRight which, const Method& method) const;
    bool isTaken(LeftOrRight which, int sample) const { return m_isTaken[which][sample]; }
    /// What those of them come to that are not taken.
    double amountOf(LeftOrRight which, std::span<const int> samples) const;
    Sides<double> amountsOf(const Sides<std::vector<int>>& samples) const;
    /// With what is left of these samples. Where they lie on edited lines, it has all that those lines take, on both
    /// sides, since what was written in their place has its cost too.
    Reason completed(Reason reason) const;
    /// The same. Absent for a call without a known cause that is only a part of its lines, since those say it better.
    std::optional<Reason> settled(Reason reason) const;
    /// Below the user's call, the outermost method that has next to no time on one side, and two thirds of the change.
    Method methodWithin(const Reason& reason) const;
    void take(const Reason& reason);

private:
    const Changes& m_changes;
    const CodeChanges& m_code;
    Sides<std::vector<bool>> m_isTaken;
};

} // namespace asmheat
