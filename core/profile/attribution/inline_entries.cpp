#include "core/profile/attribution/inline_entries.h"

namespace asmheat {

namespace {

/// Deeper frames count for their ancestor at this depth.
constexpr int deepestInlining = 64;

/// Null unless the JIT replaced the call at the end of the stack by code of its own.
const CallDecision* intrinsicAt(const PrintedStack& stack, const ProfiledCode& profiled)
{
    const SiteRecord* site = profiled.siteAt(pathOf(stack.frames));
    const bool isIntrinsic =
        site != nullptr && site->calls.size() == 1 && site->calls.front().outcome == CallDecision::Outcome::Intrinsic &&
        javaCalleeOf({&profiled, stack.instruction}).isEmpty() && !stack.frames.front().method.isGeneratedByJmh();
    return isIntrinsic ? &site->calls.front() : nullptr;
}

const CallDecision* decisionToInline(const SiteRecord* site, const Method& callee)
{
    if (site == nullptr)
        return nullptr;
    const auto found = std::ranges::find(site->calls, callee, &CallDecision::callee);
    return found != site->calls.end() && found->outcome == CallDecision::Outcome::Inlined ? &*found : nullptr;
}

} // namespace

StackEntry EntryMaker::entryOf(const Method& method, std::optional<int> line)
{
    if (method.isGeneratedByJmh()) {
        const Method guessed = method.benchmarkMethod();
        return {.method = valueAt(m_benchmarkMethods, guessed.simpleName()).value_or(guessed), .isUsers = true};
    }
    auto known = m_isUsers.find(method);
    if (known == m_isUsers.end())
        known = m_isUsers.insert(method, method.isNamed() && m_usersCode.has(method));
    return {.method = method, .line = line, .isUsers = *known};
}

std::vector<StackEntry> EntryMaker::entriesOf(std::span<const Frame> frames, const ProfiledCode& profiled)
{
    std::vector<StackEntry> entries;
    SitePath path;
    bool isCalledByJmh = false;
    for (const Frame& frame : frames | std::views::reverse | std::views::take(deepestInlining + 1)) {
        const Method& method = frame.method;
        if (isCalledByJmh && method.isOfPlatform() && !method.isGeneratedByJmh())
            return {{.kind = CodeKind::Harness}};
        if (isCalledByJmh && !method.isGeneratedByJmh())
            m_benchmarkMethods.try_emplace(method.simpleName(), method);
        if (isCalledByJmh || path.empty()) {
            entries = {entryOf(method, frame.line)};
        } else if (!method.isHidden()) {
            StackEntry& entry = entries.emplace_back(entryOf(method, frame.line));
            entry.call = CallDecision::Outcome::Inlined;
            entry.decision = decisionToInline(profiled.siteAt(path), method);
        }
        isCalledByJmh = method.isGeneratedByJmh();
        path.push_back({method, frame.bci.value_or(-1)});
    }
    return entries;
}

std::vector<std::vector<StackEntry>> EntryMaker::entriesOf(const ProfiledCode& profiled, const Method& compiled,
                                                           Tier tier)
{
    const std::vector<PrintedStack>& stacks = profiled.inlining.stacks;
    for (const PrintedStack& stack : stacks) {
        if (stack.frames.back().method.isGeneratedByJmh())
            entriesOf(stack.frames, profiled); // It learns the benchmark method, which JMH's own frames then stand for.
    }
    const Method root = compiled.isEmpty() && !stacks.empty() ? stacks.front().frames.back().method : compiled;
    // A region's margin cuts the outer frames off its last stack, which then goes where its outermost was seen first.
    std::map<Method, std::vector<Frame>> framesAround;
    std::vector<std::vector<StackEntry>> all;
    for (const PrintedStack& stack : stacks) {
        std::vector<Frame> frames = stack.frames;
        if (const auto known = framesAround.find(frames.back().method); known != framesAround.end())
            appendTo(frames, known->second);
        else if (!compiled.isEmpty() && frames.back().method != compiled && !frames.back().method.isGeneratedByJmh())
            frames.push_back({compiled});
        for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
            if (const auto [around, isNew] = framesAround.try_emplace(frame->method); isNew)
                std::ranges::transform(frame.base(), frames.end(), std::back_inserter(around->second),
                                       [](const Frame& outer) { return Frame{outer.method}; });
        }
        std::vector<StackEntry>& entries = all.emplace_back(entriesOf(frames, profiled));
        if (const CallDecision* intrinsic = intrinsicAt(stack, profiled);
            intrinsic && entries.back().kind == CodeKind::Method)
            entries.push_back({.method = intrinsic->callee, .call = intrinsic->outcome, .decision = intrinsic});
    }
    all.push_back({entryOf(root)});
    for (std::vector<StackEntry>& entries : all) {
        if (entries.front().kind == CodeKind::Method && entries.front().method == all.back().front().method)
            entries.front().tier = tier;
    }
    return all;
}

bool isHarnessWork(const InstructionRef& instruction)
{
    const IdiomLabels& labels = instruction.labels();
    const auto frames = instruction.frames();
    return labels.has(Idiom::JmhLoop) || labels.has(Idiom::Blackhole) ||
           (labels.has(Idiom::SafepointPoll) && frames.size() == 1 && frames.front().method.isGeneratedByJmh());
}

} // namespace asmheat
