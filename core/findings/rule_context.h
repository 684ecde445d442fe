#pragma once

#include "core/findings/finding.h"
#include "core/findings/purpose.h"

namespace asmheat {

using SampleFilter = std::function<bool(const AttributedSample&)>;

/// What the rules for findings look at: a profile, and its finished code that holds samples.
class RuleContext
{
public:
    explicit RuleContext(const Profile& profile);

    const Profile& profile() const { return m_profile; }
    const CallTree& tree() const { return m_profile.tree; }
    /// Without JMH's own loop.
    const std::vector<const HotLoop*>& loops() const { return m_loops; }
    const std::vector<const ProfiledCode*>& code() const { return m_code; }

    /// Whether the instruction is of finished code, as opposed to code that the JIT will replace.
    bool covers(const InstructionRef& instruction) const { return m_purposes.contains(instruction.profiled); }
    Purpose purposeOf(const InstructionRef& instruction) const;
    /// The instructions that have it, in the blocks that samples are blamed on.
    std::vector<InstructionRef> instructionsFor(Purpose purpose) const;
    /// What entering and leaving the method takes, in all its compilations.
    std::vector<InstructionRef> frameOf(const Method& method) const;
    /// Takes the samples in or below a function of the JVM that matches.
    SampleFilter inJvm(bool (*matches)(const QString& function)) const;

    double percent(double weight) const { return m_profile.percent(weight); }
    double percentOn(std::span<const InstructionRef> instructions) const;
    /// A likely finding about these instructions, with the samples that are blamed on them, and any `others`.
    Finding findingAt(Finding::Evidence evidence, std::vector<InstructionRef> instructions,
                      const SampleFilter& others = {}) const;

private:
    const Profile& m_profile;
    std::vector<const ProfiledCode*> m_code;
    std::vector<const HotLoop*> m_loops;
    std::map<const ProfiledCode*, std::vector<Purpose>> m_purposes;
    QHash<Method, std::vector<const ProfiledCode*>> m_codeOfMethod;
    std::map<InstructionRef, std::vector<const AttributedSample*>> m_samplesOn;
};

// The JVM's functions that a kind of finding claims, so that `OutsideJava` leaves them out.
bool isForAllocating(const QString& function);
bool isForLocking(const QString& function);
bool isForThrowing(const QString& function);

} // namespace asmheat
