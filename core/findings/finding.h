#pragma once

#include "core/code/isa/operation_class.h"
#include "core/profile/profile.h"

#include <variant>

namespace asmheat {

class RuleContext;
struct Finding;
using Findings = std::vector<Finding>;

// The evidence for each kind of finding. Its rule, `findIn`, is in a file of its name. Shares are in percent.

struct MegamorphicCall
{
    /// Empty where the call is not printed.
    QString callee;
    /// The methods of that name that samples fell in.
    std::vector<Method> targets;
    double inStubs = 0;

    static Findings findIn(const RuleContext& context);
};

struct NotInlined
{
    Method callee;
    /// Null without HotSpot's log.
    const CallDecision* decision = nullptr;
    /// The callee's share without that of entering and leaving it.
    double work = 0;

    static Findings findIn(const RuleContext& context);
};

struct Allocation
{
    /// Hottest first, as Java spells them.
    QStringList types;
    /// Those of them that `valueOf` makes.
    QStringList boxes;

    static Findings findIn(const RuleContext& context);
};

struct GcBarrier
{
    static Findings findIn(const RuleContext& context);
};

struct Lock
{
    /// In the JVM's code for monitors, which it runs once threads have competed for one.
    double inJvm = 0;
    /// The method whose entry takes the lock at the first place. Empty where something else does.
    Method synchronizedMethod;

    static Findings findIn(const RuleContext& context);
};

struct Atomic
{
    static Findings findIn(const RuleContext& context);
};

struct Fence
{
    static Findings findIn(const RuleContext& context);
};

struct Division
{
    OperationClass operation = OperationClass::IntegerDivision;
    bool isByConstant = false;

    static Findings findIn(const RuleContext& context);
};

struct DependencyChain
{
    int length = 0;
    double cycles = 0;
    double issueCycles = 0;
    bool isFloatingPoint = false;

    static Findings findIn(const RuleContext& context);
};

struct MemoryWait
{
    static Findings findIn(const RuleContext& context);
};

struct MispredictedBranch
{
    /// Absent without HotSpot's log.
    std::optional<BranchCounts> counts;

    static Findings findIn(const RuleContext& context);
};

/// How many of a loop's instructions are of some sort.
struct LoopPart
{
    int instructions = 0;
    int ofAll = 0;
};

struct Spills : LoopPart
{
    /// One pass of scalar code handles this many, where that is proven and more than one.
    std::optional<std::int64_t> unrolledElements;

    static Findings findIn(const RuleContext& context);
};

struct Checks : LoopPart
{
    /// The commonest.
    Idiom sort = Idiom::RangeCheck;

    static Findings findIn(const RuleContext& context);
};

struct Exceptions
{
    /// Empty where no constructor is hot.
    QString type;
    double inStackTraces = 0;

    static Findings findIn(const RuleContext& context);
};

struct VectorFallback
{
    /// The hottest of the Vector API's own methods that works lane by lane.
    Method method;

    static Findings findIn(const RuleContext& context);
};

struct OutsideJava
{
    enum class Part : std::uint8_t { Collector, Compiler, Runtime, Kernel, Library };

    Part part = Part::Runtime;
    QString binary;
    /// Empty where the log names no function of it.
    Method hottest;

    static Findings findIn(const RuleContext& context);
};

struct Waiting
{
    ThreadState state = ThreadState::OtherWait;

    static Findings findIn(const RuleContext& context);
};

/// A reason why one fork is slow.
struct Finding
{
    using Evidence =
        std::variant<MegamorphicCall, NotInlined, Allocation, GcBarrier, Lock, Atomic, Fence, Division, DependencyChain,
                     MemoryWait, MispredictedBranch, Spills, Checks, Exceptions, VectorFallback, OutsideJava, Waiting>;

    /// A line of the user's own code, and the hottest instruction there.
    struct Site
    {
        /// Its method is empty where no frame of the user's leads to it.
        JavaLine java;
        /// The outermost method of a library between the line and the samples. Empty for none.
        Method within;
        /// Absent where the samples are in code that is not printed.
        std::optional<InstructionRef> instruction;
        double percent = 0;
    };

    Evidence evidence;
    /// Of all samples, summed over its places.
    double percent = 0;
    /// Otherwise it is only likely.
    bool isCertain = false;
    /// The instructions that it is about, hottest first.
    std::vector<InstructionRef> instructions;
    /// Hottest first.
    std::vector<Site> sites;
};

struct Diagnosis
{
    explicit Diagnosis(const Profile& profile);

    /// Heaviest first. Those that are too light to show tell a finding that is gone from one that has only shrunk.
    Findings ofAnySize;
    /// The five heaviest that hold 5% of the samples or more.
    Findings shown;
};

/// It lasts as long as a `ForkRef` to the fork.
const Diagnosis& diagnosisOf(const ForkRef& fork);

inline const Findings& findingsOf(const ForkRef& fork)
{
    return diagnosisOf(fork).shown;
}

} // namespace asmheat
