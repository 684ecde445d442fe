#pragma once

#include "core/model/samples.h"
#include "core/model/stack_table.h"
#include "core/profile/profiled_code.h"

namespace asmheat {

/// What a level of an attributed stack, and so a node of the call tree, stands for.
enum class CodeKind : std::uint8_t {
    Method,
    /// JMH's measuring loop, without what is inlined into it.
    Harness,
    /// The part of its parent's compilation that the log does not print.
    Unprinted,
    /// Compiled methods that are too cold for JMH to name.
    OtherCompiled,
    Interpreter,
    Stub,
    OutsideJava,
    /// The JVM, the kernel or a library.
    Binary,
    Symbol,
    /// The thread does not run.
    Waiting,
    /// The profiler could not follow these stacks up to the benchmark method.
    CutStack,
    Profiler,
    /// What the log says nothing about.
    Unlisted
};

struct StackEntry
{
    CodeKind kind = CodeKind::Method;
    Method method;
    /// Where it is in that method.
    std::optional<int> line;
    /// How the entry before calls it. Absent for the first, and for what is no call.
    std::optional<CallDecision::Outcome> call;
    /// Of the code that it is in, unless it is inlined.
    std::optional<Tier> tier;
    /// Null without HotSpot's log.
    const CallDecision* decision = nullptr;
    /// It is the user's to change, as opposed to a library.
    bool isUsers = false;
    /// Of `CodeKind::Waiting`.
    ThreadState state = ThreadState::Running;

    bool operator==(const StackEntry&) const = default;
    friend std::size_t qHash(const StackEntry& entry, std::size_t seed = 0)
    {
        return qHashMulti(seed, entry.method, entry.line.value_or(-1));
    }
};

/// Identical samples, with all that can be said about where they were.
struct AttributedSample
{
    /// Of the first event, in the unit of the report's heat.
    double weight = 0;
    int stack = 0;
    /// Of the innermost code.
    Tier tier = Tier::Unknown;
    /// The one that earned it, with skid undone.
    std::optional<InstructionRef> instruction;
    /// It lies far from any comment, and so may be another line's or method's.
    bool isVague = false;
};

/// A call instruction that runs, and the stack that it leads to.
struct LinkedCall
{
    InstructionRef site;
    int caller = 0;
    /// It goes on from `caller` only if nothing else can have called it.
    int callee = 0;
    /// Null without HotSpot's log.
    const CallDecision* decision = nullptr;
    /// The samples below this very call, where stacks tell them from those of other calls.
    std::optional<double> weight;
};

/// The samples of a profile, each with its instruction and its Java stack. This stage alone undoes skid, distrusts a
/// comment or infers a caller. JMH's frames are folded away, so that a stack begins at the benchmark method.
struct Attribution
{
    StackTable<StackEntry> stacks;
    std::vector<AttributedSample> samples;
    /// The compilations of Java code, each with the commonest stack of every instruction.
    std::vector<std::pair<const ProfiledCode*, std::vector<int>>> code;
    std::vector<LinkedCall> calls;
    /// A profiler walked the stacks. Otherwise they are inferred.
    bool isMeasured = false;

    /// For each stack, its samples and those of the stacks that go on from it.
    std::vector<double> totalsOfStacks() const;
    StackId stackOf(const InstructionRef& instruction) const;
    /// The innermost line of the user's code.
    std::optional<JavaLine> usersLineIn(StackId stack) const;
    std::optional<JavaLine> usersLineOf(const InstructionRef& instruction) const
    {
        return usersLineIn(stackOf(instruction));
    }
};

} // namespace asmheat
