#pragma once

#include "core/code/isa/fences.h"
#include "core/code/isa/operation_class.h"
#include "core/profile/profile.h"

#include <variant>

namespace asmheat {

class RuleContext;
struct Finding;
using Findings = std::vector<Finding>;

// The evidence for each kind of finding. Its rule, `findIn`, is in a file of its name. Shares are in percent. A
// finding without samples is dropped.

struct MegamorphicCall
{
    /// Empty where the call is not printed.
    QString callee;
    /// The methods of that name that samples fell in.
    std::vector<Method> targets;
    double inStubs = 0;
    /// In code that the log has no name for, which may be those stubs.
    double unnamed = 0;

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
    /// On `rep stos`, which clears memory of a size that is large, or that the JIT does not know.
    double inClearing = 0;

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

    bool isContended() const { return inJvm >= 2; }

    static Findings findIn(const RuleContext& context);
};

struct Atomic
{
    static Findings findIn(const RuleContext& context);
};

struct Fence
{
    FenceKind kind = FenceKind::AllBeforeAll;

    static Findings findIn(const RuleContext& context);
};

struct Division
{
    enum class Divisor : std::uint8_t {
        Constant,
        /// It is worked out anew in each pass of a loop.
        Varying,
        Unknown
    };

    OperationClass operation = OperationClass::IntegerDivision;
    Divisor divisor = Divisor::Unknown;

    static Findings findIn(const RuleContext& context);
};

struct DependencyChain
{
    enum class Sort : std::uint8_t {
        /// One operation whose order does not matter.
        IntegerSum,
        /// The same, but for rounding.
        FloatSum,
        /// A pass loads what an earlier one stored.
        ThroughMemory,
        Recurrence
    };

    int length = 0;
    double cycles = 0;
    double issueCycles = 0;
    Sort sort = Sort::Recurrence;

    static Findings findIn(const RuleContext& context);
};

struct MemoryWait
{
    enum class Walk : std::uint8_t { Links, Rows, Stride };

    Walk walk = Walk::Links;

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
    /// The one with most samples.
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
    enum class Part : std::uint8_t {
        Collector,
        Compiler,
        Runtime,
        Kernel,
        /// The kernel reads and sets the processor's counters for the profiler.
        Counters,
        Library
    };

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

struct Intrinsic
{
    /// The Java method that the routine stands for.
    Method method;
    /// The hottest. Empty for one that the JIT puts in line.
    Method routine;

    static Findings findIn(const RuleContext& context);
};

struct SupertypeScan
{
    static Findings findIn(const RuleContext& context);
};

struct Contention
{
    /// The address is that of a class's cache of one supertype, and not of a field.
    bool isOfTypeCache = false;
    int threads = 0;

    static Findings findIn(const RuleContext& context);
};

struct NotVectorised
{
    enum class Obstacle : std::uint8_t { Unknown, Call, EarlyExit, Branch, CarriedValue, Stride };

    Obstacle obstacle = Obstacle::Unknown;

    static Findings findIn(const RuleContext& context);
};

struct IndirectJump
{
    /// Those with samples.
    int cases = 0;

    static Findings findIn(const RuleContext& context);
};

struct StoreForwarding
{
    int loadedBytes = 0;
    int storedBytes = 0;

    static Findings findIn(const RuleContext& context);
};

struct CostlyCall
{
    enum class Cause : std::uint8_t {
        Unknown,
        CompilesPattern,
        ParsesFormat,
        BuildsFormatter,
        ClonesValues,
        Grows,
        SearchesList,
        LooksUpMember,
        Reflects
    };

    Method callee;
    Cause cause = Cause::Unknown;
    /// With a cause, the method that shows it. Otherwise those below the callee where its time divides.
    std::vector<std::pair<Method, double>> mostlyIn;
    /// Null unless most of the call is in a small loop that takes an array element by element.
    const HotLoop* scalarLoop = nullptr;

    /// Those that none of the `mechanisms` explains.
    static Findings findIn(const RuleContext& context, const Findings& mechanisms);
};

/// What a benchmark asks of the machine, as far as the rules need it.
struct Workload
{
    int threads = 1;
    /// Its threads run different methods.
    bool isGroup = false;
    /// For a group, the mean of its methods'.
    std::optional<double> nanosecondsPerOperation;

    static Workload of(const ForkRef& fork);
};

/// A reason why one fork is slow.
struct Finding
{
    /// A sample that fits two kinds counts for the earlier.
    using Evidence = std::variant<CostlyCall, Waiting, Exceptions, Contention, SupertypeScan, Lock, Atomic, Fence,
                                  Intrinsic, VectorFallback, Allocation, GcBarrier, Division, MegamorphicCall,
                                  NotInlined, StoreForwarding, IndirectJump, MispredictedBranch, MemoryWait,
                                  DependencyChain, Spills, Checks, NotVectorised, OutsideJava>;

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
    /// Indices into the profile's samples. No two findings share one.
    std::vector<int> samples;

    template<typename Kind>
    bool is() const
    {
        return std::holds_alternative<Kind>(evidence);
    }
    /// The instruction of its first place, or else its hottest. It must have one.
    const InstructionRef& placed() const
    {
        return !sites.empty() && sites.front().instruction ? *sites.front().instruction : instructions.front();
    }
    /// Its first place is in code that the user cannot change.
    bool isInLibrary() const { return !sites.empty() && !sites.front().within.isEmpty(); }
};

struct Diagnosis
{
    Diagnosis(const Profile& profile, const Workload& workload);

    /// Heaviest first. Those that are too light to show tell a finding that is gone from one that has only shrunk.
    Findings ofAnySize;
    /// The five heaviest that hold 5% of the samples or more.
    Findings shown;
};

using SampleFilter = std::function<bool(const AttributedSample&)>;
using EntryFilter = std::function<bool(const StackEntry&)>;

/// The samples in or below an entry that `begins`, down to one that `ends`.
SampleFilter samplesWithin(const Profile& profile, const EntryFilter& begins, const EntryFilter& ends = {});
double percentInTier(const Profile& profile, Tier tier);

/// It lasts as long as a `ForkRef` to the fork.
const Diagnosis& diagnosisOf(const ForkRef& fork);

inline const Findings& findingsOf(const ForkRef& fork)
{
    return diagnosisOf(fork).shown;
}

} // namespace asmheat
