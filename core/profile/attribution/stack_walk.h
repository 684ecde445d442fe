#pragma once

#include "core/profile/attribution/inline_entries.h"

namespace asmheat {

/// Turns the stacks that a profiler walked into attributed ones.
class StackWalker
{
public:
    /// How far a stack has been followed inwards.
    struct Walk
    {
        enum class Position : std::uint8_t {
            InCode,
            /// In a frame that JMH generated, so that what it calls begins a stack.
            InJmh,
            /// In work of JMH's or of the profiler's, which counts as one with all that it calls.
            Closed
        };

        StackId stack;
        Position position = Position::InCode;
        /// Of a frame that was left out, and that the next one is inlined into.
        std::optional<Tier> hiddenTier;
    };

    /// With `isOfBenchmark`, a stack that lacks JMH's frames was cut short. `tierOf` names the JIT of a frame.
    StackWalker(const Samples& samples, bool isOfBenchmark, std::function<Tier(const SampledFrame&)> tierOf,
                EntryMaker& entries, StackTable<StackEntry>& stacks);

    Walk walk(StackId sampled);
    Walk step(const Walk& from, const SampledFrame& frame);
    /// Goes on with the entries of one compilation.
    Walk through(Walk from, std::span<const StackEntry> entries);
    /// For a stack that holds nothing to show, it is one of unnamed code.
    int end(const Walk& walk);

private:
    Walk enter(Walk from, StackEntry entry);
    Walk closedAs(CodeKind kind);

    const StackTable<SampledFrame>& m_sampled;
    bool m_isOfBenchmark;
    bool m_isOfProgram;
    std::function<Tier(const SampledFrame&)> m_tierOf;
    EntryMaker& m_entries;
    StackTable<StackEntry>& m_stacks;
    std::vector<std::optional<Walk>> m_walks;
};

} // namespace asmheat
