#include "core/profile/attribution/stack_walk.h"

namespace asmheat {

StackWalker::StackWalker(const Samples& samples, bool isOfBenchmark, std::function<Tier(const SampledFrame&)> tierOf,
                         EntryMaker& entries, StackTable<StackEntry>& stacks)
    : m_sampled(samples.stacks)
    , m_isOfBenchmark(isOfBenchmark)
    , m_isOfProgram(!samples.isOfBenchmark())
    , m_tierOf(std::move(tierOf))
    , m_entries(entries)
    , m_stacks(stacks)
    , m_walks(samples.stacks.size())
{
}

StackWalker::Walk StackWalker::walk(StackId sampled)
{
    std::vector<int> pending;
    StackId at = sampled;
    for (; at && !m_walks[*at]; at = m_sampled.outer(*at)) {
        if (const SampledFrame& frame = m_sampled.innermost(*at); frame.method.isGeneratedByJmh()) {
            m_walks[*at] = {closedAs(CodeKind::Harness).stack, Walk::Position::InJmh, m_tierOf(frame)};
            break;
        }
        pending.push_back(*at);
    }
    Walk walked;
    if (at)
        walked = *m_walks[*at];
    else if (m_isOfBenchmark)
        walked.stack = closedAs(CodeKind::CutStack).stack;
    for (const int inner : pending | std::views::reverse)
        m_walks[inner] = walked = step(walked, m_sampled.innermost(inner));
    return walked;
}

StackWalker::Walk StackWalker::step(const Walk& from, const SampledFrame& frame)
{
    const Method& method = frame.method;
    if (frame.tier == Tier::Profiler && from.stack)
        return closedAs(CodeKind::Profiler);
    if (method.isJava()) {
        StackEntry entry = m_entries.entryOf(method, frame.line);
        if (frame.isInlined)
            entry.call = CallDecision::Outcome::Inlined;
        else
            entry.tier = m_tierOf(frame);
        return enter(from, entry);
    }
    if (frame.tier != Tier::Kernel || from.position != Walk::Position::InCode)
        return enter(
            from,
            {.kind = isNative(frame.tier) ? CodeKind::Symbol : CodeKind::Stub, .method = method, .tier = frame.tier});
    // The kernel's own calls are many, and nothing that Java code can change. Only the innermost is kept.
    const bool isInKernel = from.stack && m_stacks.innermost(*from.stack).tier == Tier::Kernel;
    const StackId kernel =
        isInKernel ? m_stacks.outer(*from.stack)
                   : m_stacks.extended(from.stack, {.kind = CodeKind::Binary,
                                                    .method = Method::native(method.binary(), method.binary()),
                                                    .tier = Tier::Kernel});
    return {m_stacks.extended(kernel, {.kind = CodeKind::Symbol, .method = method, .tier = Tier::Kernel})};
}

StackWalker::Walk StackWalker::enter(Walk from, StackEntry entry)
{
    if (from.position == Walk::Position::Closed)
        return from;
    if (entry.kind == CodeKind::Harness ||
        (from.position == Walk::Position::InJmh && (!entry.method.isJava() || entry.method.isOfPlatform())))
        return closedAs(CodeKind::Harness);
    if (entry.method.isHidden()) {
        from.hiddenTier = entry.tier ? entry.tier : from.hiddenTier;
        return from;
    }
    // A program's stacks begin with the user's code, and not with the launcher, pool or framework that calls it.
    const bool isRoot = from.position == Walk::Position::InJmh ||
                        (m_isOfProgram && entry.isUsers && !m_stacks.find(from.stack, &StackEntry::isUsers));
    const StackId outer = isRoot ? std::nullopt : from.stack;
    if (!entry.tier && entry.call == CallDecision::Outcome::Inlined && from.hiddenTier) {
        entry.tier = from.hiddenTier;
        entry.decision = nullptr;
    }
    if (entry.tier)
        entry.call = outer && m_stacks.innermost(*outer).kind != CodeKind::CutStack && entry.kind != CodeKind::Symbol
                         ? std::optional(CallDecision::Outcome::Called)
                         : std::nullopt;
    else if (!outer)
        entry.call.reset();
    return {m_stacks.extended(outer, entry)};
}

StackWalker::Walk StackWalker::through(Walk from, std::span<const StackEntry> entries)
{
    for (const StackEntry& entry : entries)
        from = enter(from, entry);
    return from;
}

int StackWalker::end(const Walk& walk)
{
    return walk.stack ? *walk.stack : *closedAs(CodeKind::Unlisted).stack;
}

StackWalker::Walk StackWalker::closedAs(CodeKind kind)
{
    return {m_stacks.extended(std::nullopt, {kind}), Walk::Position::Closed};
}

} // namespace asmheat
