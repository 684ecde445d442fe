#pragma once

#include "core/findings/finding.h"
#include "core/findings/users_calls.h"

namespace asmheat {

/// What an instruction's time is spent on. Each has one sort, so that no sample counts for two findings.
enum class Purpose : std::uint8_t { Other, Frame, Allocation, Barrier, Lock, Atomic, Fence, Division, SupertypeScan };

/// For each instruction.
std::vector<Purpose> purposesIn(const ProfiledCode& profiled);

/// What the rules for findings look at: a profile, its finished code, and the samples that no finding has taken yet.
class RuleContext
{
public:
    RuleContext(const Profile& profile, const Workload& workload);

    const Profile& profile() const { return m_profile; }
    const Workload& workload() const { return m_workload; }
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
    const StackEntry& innermostOf(const AttributedSample& sample) const
    {
        return m_profile.attribution.stacks.innermost(sample.stack);
    }
    const UsersCall& usersCallIn(int stack) const { return m_usersCalls[stack]; }
    /// The samples in or below a function of the JVM, without the Java code that it calls back.
    SampleFilter inJvm(bool (*matches)(const QString& function)) const;

    double percent(double weight) const { return m_profile.percent(weight); }
    double percentOn(std::span<const InstructionRef> instructions) const;
    double percentWhere(const SampleFilter& matches) const;
    /// Absent where the score gives no time.
    std::optional<double> nanosecondsOf(double percent) const;
    /// A likely finding about these instructions, with the samples that are blamed on them, and any `others`.
    Finding findingAt(Finding::Evidence evidence, std::vector<InstructionRef> instructions,
                      const SampleFilter& others = {}) const;
    /// The same, where all of the instructions are of a loop, and not of what is inlined into it.
    Finding findingInLoop(Finding::Evidence evidence, std::vector<InstructionRef> instructions,
                          const HotLoop& hottest) const;
    /// One for the instructions that `rule` finds in all loops, with the evidence and certainty of the hottest.
    Finding findingInLoops(const std::function<std::optional<Finding>(const HotLoop&)>& rule) const;
    /// Later rules no longer see its samples.
    void take(const Finding& finding);

private:
    const Profile& m_profile;
    Workload m_workload;
    std::vector<UsersCall> m_usersCalls;
    std::vector<bool> m_isTaken;
    std::vector<const ProfiledCode*> m_code;
    std::vector<const HotLoop*> m_loops;
    std::map<const ProfiledCode*, std::vector<Purpose>> m_purposes;
    QHash<Method, std::vector<const ProfiledCode*>> m_codeOfMethod;
    std::map<InstructionRef, std::vector<int>> m_samplesOn;
};

/// Provided that it holds that much of the samples.
Finding madeCertain(Finding finding, double leastPercent = 0);

// The JVM's functions that a kind of finding claims, so that `OutsideJava` leaves them out.
bool isForAllocating(const QString& function);
bool isForLocking(const QString& function);
bool isForThrowing(const QString& function);

} // namespace asmheat
