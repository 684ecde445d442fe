#include "core/profile/attribution/true_stacks.h"

#include "core/code/idioms/instruction_window.h"

namespace asmheat {

namespace {

/// The methods that all of them are within.
TrueStacks::Entries sharedBy(const std::set<int>& stacks, std::span<const TrueStacks::Entries> entries)
{
    TrueStacks::Entries shared = stacks.empty() ? TrueStacks::Entries() : entries[*stacks.begin()];
    for (const int stack : stacks) {
        auto [own, theirs] = std::ranges::mismatch(shared, entries[stack]);
        if (own != shared.end() && theirs != entries[stack].end() && own->method == theirs->method)
            (own++)->line.reset();
        shared.erase(own, shared.end());
    }
    return shared;
}

} // namespace

TrueStacks::TrueStacks(const ProfiledCode& profiled, std::span<const Entries> entries)
    : m_code(&profiled.code)
    , m_inlining(&profiled.inlining)
    , m_entries(entries)
{
    const InstructionWindow window(profiled.code);
    for (const int call : indicesWhere(
             m_code->operations, [this](int index) { return m_code->operations[index].control == Control::Call; })) {
        const int next = nextStackOf(call);
        const bool isFalse = next < countOf(m_inlining->stacks) && m_inlining->stacks[next].isFalse;
        if (const auto target = isFalse ? window.targetOfCall(call) : std::nullopt)
            m_stubCalls[m_inlining->stacks[next].falsePath][*target].insert(next);
    }
}

std::span<const StackEntry> TrueStacks::ofInstruction(int index)
{
    auto loop = m_code->loopAt(index);
    while (loop && entriesOfLoop(*loop).empty())
        loop = m_code->forest.loops[*loop].parent;
    const auto isInLoop = [&](int stack) {
        return stack >= 0 && stack < countOf(m_inlining->stacks) &&
               (!loop || m_code->forest.loops[*loop].contains(
                             m_code->graph.blockOfInstruction[m_inlining->stacks[stack].instruction]));
    };
    const int next = nextStackOf(index);
    if (isInLoop(next) ? !m_inlining->stacks[next].isFalse : !loop)
        return {};

    // An intrinsic is one instruction to C2, and so a long stretch without comments.
    if (isInLoop(next - 1) && m_entries[next - 1].back().call == CallDecision::Outcome::Intrinsic)
        return m_entries[next - 1];
    const std::span<const StackEntry> ofLoop = loop ? entriesOfLoop(*loop) : std::span<const StackEntry>();
    return isInLoop(next) && m_entries[next].size() >= ofLoop.size() ? m_entries[next] : ofLoop;
}

TrueStacks::Entries TrueStacks::ofStubCall(const SitePath& path, Address inStub) const
{
    constexpr Address largestStub = 8192;
    const auto calls = m_stubCalls.find(path);
    if (calls == m_stubCalls.end())
        return {};
    const auto above = calls->second.upper_bound(inStub);
    if (above == calls->second.begin() || inStub - std::prev(above)->first > largestStub)
        return {};
    return sharedBy(std::prev(above)->second, m_entries);
}

int TrueStacks::nextStackOf(int instruction) const
{
    const std::vector<PrintedStack>& stacks = m_inlining->stacks;
    return static_cast<int>(std::ranges::lower_bound(stacks, instruction, {}, &PrintedStack::instruction) -
                            stacks.begin());
}

const TrueStacks::Entries& TrueStacks::entriesOfLoop(int loop)
{
    const auto [known, isNew] = m_entriesOfLoops.try_emplace(loop);
    if (!isNew)
        return known->second;
    std::set<int> stacks;
    for (const int index : m_code->instructionsIn(m_code->forest.loops[loop].blocks)) {
        if (const PrintedStack* stack = m_inlining->printedAt(index); stack && !stack->isFalse)
            stacks.insert(nextStackOf(index));
    }
    return known->second = sharedBy(stacks, m_entries);
}

} // namespace asmheat
