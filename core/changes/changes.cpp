#include "core/changes/changes.h"

#include "core/changes/reason_context.h"
#include "core/profile/statistics.h"

#include <cmath>

namespace asmheat {

namespace {

std::optional<CallDecision::Outcome> outcomeOf(const CallTree::Node& node)
{
    return node.call || node.callSites.empty() ? node.call : CallDecision::Outcome::Called;
}

/// All that the two sides do with one method.
struct CallTally
{
    static constexpr double leastPercent = 2;

    CallChange hottest;
    /// It may be inlined at one call and not at another, on both sides alike.
    Sides<std::set<CallDecision::Outcome>> ofHotCalls;

    void add(const CallTree& tree, int index, CallDecision::Outcome outcome, LeftOrRight which)
    {
        const double heat = tree.nodes[index].total;
        const double percent = tree.whole > 0 ? 100 * heat / tree.whole : 0;
        if (percent >= leastPercent)
            ofHotCalls[which].insert(outcome);
        if (const auto known = hottest.node[which]; !known || tree.nodes[*known].total < heat) {
            hottest.node[which] = index;
            hottest.outcome[which] = outcome;
        }
        hottest.percent = std::max(hottest.percent, percent);
    }

    bool isChange(bool knowsIntrinsics) const
    {
        const auto [left, right] = hottest.outcome;
        const bool isIntrinsic = std::max(left, right) == CallDecision::Outcome::Intrinsic;
        if (hottest.percent < leastPercent || (isIntrinsic && !knowsIntrinsics))
            return false;
        return left && right ? left != right && !ofHotCalls.left.contains(*right) && !ofHotCalls.right.contains(*left)
                             : isIntrinsic;
    }
};

std::vector<CallChange> callChangesOf(const Sides<ForkRef>& forks)
{
    constexpr double notableShare = 0.2;
    std::map<QString, CallTally> byMethod;
    for (const LeftOrRight which : leftAndRight) {
        const CallTree& tree = callTreeOf(forks[which]);
        for (const int index : indicesOf(tree.nodes)) {
            const CallTree::Node& node = tree.nodes[index];
            if (const auto outcome = outcomeOf(node); outcome && node.kind == CodeKind::Method)
                byMethod[keyOfMethod(node.method)].add(tree, index, *outcome, which);
        }
        // A node says how most of its samples are called, and another compilation of its caller may differ.
        const Attribution& attribution = profileOf(forks[which]).attribution;
        for (const auto [stack, weight] : std::views::enumerate(attribution.totalsOfStacks())) {
            const StackEntry& entry = attribution.stacks.innermost(static_cast<int>(stack));
            if (entry.call && weight >= notableShare * tree.nodes[tree.nodeOfStack[stack]].total &&
                100 * weight >= CallTally::leastPercent * tree.whole)
                byMethod[keyOfMethod(entry.method)].ofHotCalls[which].insert(*entry.call);
        }
    }
    // Only HotSpot's log names intrinsics.
    const bool knowsIntrinsics = forks.left.report().savedLog != nullptr && forks.right.report().savedLog != nullptr;
    std::vector<CallChange> changes;
    for (const CallTally& tally : byMethod | std::views::values) {
        if (tally.isChange(knowsIntrinsics))
            changes.push_back(tally.hottest);
    }
    std::ranges::stable_sort(changes, std::greater(), &CallChange::percent);
    return changes;
}

/// From 0 for the same value to 1 for one that comes from nothing. A change within JMH's errors is none.
double sizeOfChange(const SecondaryChange& change)
{
    if (!change.left || !change.right || change.left->unit != change.right->unit)
        return 1;
    const Estimate from{change.left->score.value.value_or(0), change.left->score.error};
    const Estimate to{change.right->score.value.value_or(0), change.right->score.error};
    const double larger = std::max(std::abs(from.mean), std::abs(to.mean));
    return larger == 0 || from.overlaps(to) == true ? 0 : std::abs(to.mean - from.mean) / larger;
}

std::vector<SecondaryChange> secondaryChangesOf(const Sides<ForkRef>& forks)
{
    constexpr double leastSize = 0.05;
    // A run without any was made without that profiler.
    if (forks.left.benchmark().secondaryResults.empty() || forks.right.benchmark().secondaryResults.empty())
        return {};
    std::map<QString, SecondaryChange> byName;
    for (const LeftOrRight which : leftAndRight) {
        for (const SecondaryResult& result : forks[which].benchmark().secondaryResults)
            byName[result.name][which] = &result;
    }
    auto changes = byName | std::views::values | std::ranges::to<std::vector>();
    std::erase_if(changes, [](const SecondaryChange& change) { return sizeOfChange(change) < leastSize; });
    std::ranges::stable_sort(changes, std::greater(), [](const SecondaryChange& change) {
        return std::pair(change.left && change.right, sizeOfChange(change));
    });
    return changes;
}

/// Sets those of the stacks that end in the file of that edit.
void markEditedLines(std::vector<std::optional<EditedLine>>& lines, const Changes& changes, int number,
                     LeftOrRight which)
{
    const StackTable<StackEntry>& stacks = profileOf(changes.forks[which]).attribution.stacks;
    const SourceEdit& edit = changes.edits[number];
    const auto inFile = indicesWhere(lines, [&](int stack) {
        return stacks.innermost(stack).isUsers && edit.holds(stacks.innermost(stack).method);
    });
    // Those of each method's lines. It is absent, and so the first, for a line that is not edited.
    std::map<Method, std::set<std::optional<int>>> hunks;
    for (const int stack : inFile) {
        const StackEntry& entry = stacks.innermost(stack);
        const int line = entry.line.value_or(0) - 1;
        const auto hunk = edit.hunkAt(which, line);
        if (hunk)
            lines[stack] = {number, *hunk, line};
        // A loop's last jump is at its closing brace, which a diff may pair with any other.
        if (entry.line && edit.lines[which].value(line).trimmed() != u"}")
            hunks[entry.method].insert(hunk);
    }
    for (const int stack : inFile) {
        const StackEntry& entry = stacks.innermost(stack);
        if (const auto& own = hunks[entry.method]; !entry.line && !own.empty() && *own.begin())
            lines[stack] = {number, own.begin()->value_or(0)};
    }
}

std::vector<std::optional<EditedLine>> editsOfStacks(const Changes& changes, LeftOrRight which)
{
    const StackTable<StackEntry>& stacks = profileOf(changes.forks[which]).attribution.stacks;
    std::vector<std::optional<EditedLine>> lines(stacks.size());
    for (const int number : indicesOf(changes.edits)) {
        if (!changes.edits[number].isCosmetic)
            markEditedLines(lines, changes, number, which);
    }
    for (const int stack : indicesOf(lines)) {
        if (const StackId outer = stacks.outer(stack); outer && lines[*outer])
            lines[stack] = lines[*outer];
    }
    return lines;
}

bool areOfOneProgram(const Changes& changes, const Verdict& verdict)
{
    const Log& left = *changes.forks.left.log;
    const Log& right = *changes.forks.right.log;
    return &left != &right && !left.sources.empty() && verdict.setup.empty() && left.recipe == right.recipe &&
           !changes.isEdited() &&
           (changes.otherFiles ||
            std::ranges::is_permutation(left.sources, right.sources, {}, &KeptSource::path, &KeptSource::path));
}

bool isOfOneCall(const Reason& reason)
{
    const auto* found = std::get_if<FindingChange>(&reason.evidence);
    return found ? found->finding.left && found->finding.right : reason.is<EditedLines>() || reason.is<MovedTime>();
}

/// Without a slower side, only a difference in kind is worth telling.
bool isWorthTelling(const Reason& reason, const Changes& changes)
{
    constexpr double leastShareOfDifference = 0.05;
    constexpr double leastPercent = 10;
    // A library or the data may have changed under the same sources, but so may the machine.
    if (changes.isSameProgram && (reason.within.isEmpty() || !changes.edits.empty()) &&
        !changes.hasOtherShare(reason.amount))
        return false;
    if (changes.slower)
        return reason.change() / changes.times.change() >= leastShareOfDifference &&
               changes.times.exceedsNoise(reason.amount);
    if (reason.is<EditedLines>())
        return changes.hasOtherShare(reason.amount);
    if (reason.is<MethodOfOneSide>())
        return changes.percentsOf(reason.amount)[reason.heavier()] >= leastPercent / 2;
    const auto* found = std::get_if<FindingChange>(&reason.evidence);
    if (found == nullptr)
        return true;
    const LeftOrRight which = reason.heavier();
    return found->finding[opposite(which)] == nullptr && found->finding[which]->isCertain &&
           (changes.times.isOfTime ? changes.isEdited() && changes.hasOtherShare(reason.amount)
                                   : reason.amount[which] >= leastPercent);
}

template<typename... Kinds>
Reasons reasonsFor(const Changes& changes, const CodeChanges& code,
                   std::type_identity<std::variant<Kinds...>> /*kinds*/)
{
    const auto sizeOf = [](const Reason& reason) { return std::abs(reason.change()); };
    ReasonContext context(changes, code);
    Reasons reasons;
    for (const auto rule : {Kinds::findIn...}) {
        Reasons found = rule(context);
        std::ranges::stable_sort(found, std::greater(), [&](const Reason& each) {
            return std::abs(context.amountsOf(each.samples).change());
        });
        for (const Reason& each : found) {
            std::optional<Reason> reason = context.settled(each);
            if (reason && changes.slower && isOfOneCall(*reason))
                reason->within = context.methodWithin(*reason);
            if (reason && isWorthTelling(*reason, changes))
                context.take(reasons.emplace_back(*reason));
        }
    }
    if (changes.slower)
        std::ranges::stable_sort(reasons, std::greater(), sizeOf);
    return reasons;
}

} // namespace

Changes::Changes(const Comparison& comparison, const Verdict& verdict)
    : forks(comparison.forks())
    , ratio(verdict.ratio)
{
    if (forks.left == forks.right)
        return;
    times = timeChangesOf(comparison, ratio);
    if (times.isOfTime && ratio && ratio->differs())
        slower = times.change() > 0 ? LeftOrRight::Right : LeftOrRight::Left;
    edits = editsBetween(*forks.left.log, *forks.right.log);
    if (isSameBenchmark(forks.left.benchmark(), forks.right.benchmark()))
        otherFiles = otherFilesThatDiffer(*forks.left.log, *forks.right.log, edits);
    editOfStack = onEachSide([this](LeftOrRight which) { return editsOfStacks(*this, which); });
    isSameCode = !comparison.left.region && !comparison.right.region && comparison.sameShape() == true;
    isSameProgram = areOfOneProgram(*this, verdict);
    calls = callChangesOf(forks);
    secondary = secondaryChangesOf(forks);
    if (!isSameProgram || slower)
        reasons = reasonsFor(*this, verdict.code, std::type_identity<Reason::Evidence>());
    // That each part takes longer would only repeat the score.
    if (slower && times.isMeasured && times.isUniform() && std::ranges::all_of(reasons, isOfOneCall))
        reasons.clear();
    // Where the instructions are the same, it is no news that their method takes longer.
    std::erase_if(reasons, [this](const Reason& reason) {
        const auto* moved = std::get_if<MovedTime>(&reason.evidence);
        return isSameCode && moved && moved->part->part == TimeChange::Part::OwnCode;
    });
}

double Changes::amountOf(LeftOrRight which, double weight) const
{
    const Profile& profile = profileOf(forks[which]);
    return times.isOfTime ? times.whole[which] * weight / profile.tree.whole : profile.percent(weight);
}

Sides<double> Changes::percentsOf(Sides<double> amount) const
{
    return times.isOfTime ? Sides{100 * amount.left / times.whole.left, 100 * amount.right / times.whole.right}
                          : amount;
}

bool Changes::hasOtherShare(Sides<double> amount) const
{
    constexpr double leastPoints = 10;
    constexpr double leastFactor = 1.5;
    const Sides<double> percent = percentsOf(amount);
    return percent.larger() >= std::max(percent.smaller() + leastPoints, leastFactor * percent.smaller());
}

bool Changes::isEdited() const
{
    return !std::ranges::all_of(edits, &SourceEdit::isCosmetic) || !otherFiles.value_or(QStringList()).isEmpty();
}

bool Changes::isRestWithinScatter() const
{
    const auto restOf = [this](LeftOrRight which) {
        return times.whole[which] - sumOf(reasons, [which](const Reason& reason) { return reason.amount[which]; });
    };
    return ratio && ratio->interval && !times.exceedsNoise(onEachSide(restOf));
}

double Changes::unexplained() const
{
    return slower ? std::max(0.0, 1 - sumOf(reasons, &Reason::change) / times.change()) : 0;
}

} // namespace asmheat
