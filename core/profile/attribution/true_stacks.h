#pragma once

#include "core/profile/attribution/attribution.h"

#include <set>

namespace asmheat {

/// Where the JVM keeps no stack, a profiler takes the next by address. This has a better one where that is false, or
/// lies outside the instruction's loop. Each result is empty where the profiler's holds.
class TrueStacks
{
public:
    using Entries = std::vector<StackEntry>;

    /// `entries` are as `EntryMaker::entriesOf` gives them, and must outlast it.
    TrueStacks(const ProfiledCode& profiled, std::span<const Entries> entries);

    /// For an instruction that is far from any comment.
    std::span<const StackEntry> ofInstruction(int index);
    /// For a sample in a stub such as `arraycopy`, which the profiler took to be called at `path`.
    Entries ofStubCall(const SitePath& path, Address inStub) const;

private:
    /// An index into the stacks, or their number.
    int nextStackOf(int instruction) const;
    /// What the true stacks in it have in common. Empty where it has none.
    const Entries& entriesOfLoop(int loop);

    const MachineCode* m_code;
    const Inlining* m_inlining;
    std::span<const Entries> m_entries;
    /// By the false stack that follows a call, and by the call's target: the stacks that stand for the false ones.
    std::map<SitePath, std::map<Address, std::set<int>>> m_stubCalls;
    std::map<int, Entries> m_entriesOfLoops;
};

} // namespace asmheat
