#pragma once

#include "core/findings/finding.h"
#include "core/findings/work.h"
#include "core/profile/heat_scale.h"

namespace asmheat {

/// What the rules for findings look at: one fork's call tree, and its finished code that holds samples.
class Survey
{
public:
    explicit Survey(ForkRef fork);

    const CallTree& tree() const { return m_tree; }
    const std::vector<MethodShare>& shares() const { return methodSharesOf(m_fork); }
    /// Without JMH's own loop.
    const std::vector<const HotLoop*>& loops() const { return m_loops; }
    const std::vector<const ProfiledCode*>& code() const { return m_code; }
    /// Whether the instruction is of finished code, as opposed to code that the JIT will replace.
    bool covers(const Spot& spot) const { return m_work.contains(spot.in); }

    Work workAt(const Spot& spot) const { return covers(spot) ? m_work.at(spot.in)[spot.instruction] : Work::Other; }
    /// The instructions that do this work, in the blocks that samples are blamed on.
    std::vector<Spot> spotsOf(Work work) const;
    /// What entering and leaving the method takes, in all its compilations.
    std::vector<Spot> frameOf(const QString& method) const;
    /// The JVM's functions whose names hold one of these.
    double percentInJvm(std::span<const QLatin1StringView> parts) const;

    double percent(double printed) const { return printed * m_percentPerUnit; }
    double percentOn(std::span<const Spot> spots) const;
    /// A likely finding about these instructions, with the samples that are blamed on them.
    Finding findingAt(Finding::Evidence evidence, std::vector<Spot> spots) const;

private:
    ForkRef m_fork;
    const CallTree& m_tree;
    double m_percentPerUnit;
    std::vector<const ProfiledCode*> m_code;
    std::vector<const HotLoop*> m_loops;
    std::map<const ProfiledCode*, std::vector<Work>> m_work;
    std::map<QString, std::vector<const ProfiledCode*>> m_codeOfMethod;
};

Semantics semanticsAt(const Spot& spot);
bool containsOneOf(const QString& text, std::span<const QLatin1StringView> parts);
/// Whether C1 compiled it to count calls and branches for C2.
bool isProfilingCode(const Origin& origin);

// The JVM's functions that a kind of finding claims, so that `OutsideJava` leaves them out.
std::span<const QLatin1StringView> allocatingFunctions();
std::span<const QLatin1StringView> lockingFunctions();
std::span<const QLatin1StringView> throwingFunctions();

} // namespace asmheat
