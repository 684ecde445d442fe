#include "core/changes/changes.h"

#include "core/changes/reasons.h"
#include "core/findings/caution.h"

#include <cmath>

namespace asmheat {

namespace {

/// Findings of one kind are the same finding, unless they are about different callees or parts of the system.
bool isSameFinding(const Finding& one, const Finding& other)
{
    if (one.evidence.index() != other.evidence.index())
        return false;
    if (const auto* call = std::get_if<NotInlined>(&one.evidence))
        return keyOfMethod(call->callee) == keyOfMethod(std::get<NotInlined>(other.evidence).callee);
    if (const auto* wait = std::get_if<Waiting>(&one.evidence))
        return wait->state == std::get<Waiting>(other.evidence).state;
    const auto* outside = std::get_if<OutsideJava>(&one.evidence);
    return outside == nullptr || (outside->part == std::get<OutsideJava>(other.evidence).part &&
                                  outside->binary == std::get<OutsideJava>(other.evidence).binary);
}

const Finding* counterpartAmong(const Findings& findings, const Finding& finding)
{
    const auto found =
        std::ranges::find_if(findings, [&finding](const Finding& each) { return isSameFinding(each, finding); });
    return found == findings.end() ? nullptr : &*found;
}

/// A loop is looked at only from a certain share on, and the same time is less of a slower run.
bool wouldBeTooFaintFor(LeftOrRight which, const Finding& finding, const TimeChanges& times)
{
    const double percent = finding.sites.empty() ? finding.percent : finding.sites.front().percent;
    return times.whole[which] > 2 * times.whole[opposite(which)] &&
           percent * times.whole[opposite(which)] < hotLoopPercent * times.whole[which];
}

FindingChange::Trend trendOf(const FindingChange& change, const Comparison& comparison, const TimeChanges& times)
{
    using enum FindingChange::Trend;
    constexpr double notableFactor = 1.5;
    constexpr double factorOfAbsence = 10;
    const auto [left, right] = change.amount;
    const Finding& shown = *change.finding[change.heavier()];
    const Side& lighter = change.heavier() == LeftOrRight::Left ? comparison.right : comparison.left;
    const bool isOneSided = change.finding.left == nullptr || change.finding.right == nullptr;
    if (isOneSided && !shown.instructions.empty() && !showsEnoughForFindings(profileOf(lighter.fork)))
        return Unknown;
    if (std::min(left, right) == 0 && wouldBeTooFaintFor(opposite(change.heavier()), shown, times))
        return Unknown;
    if (!change.finding.right && left > factorOfAbsence * right)
        return Went;
    if (!change.finding.left && right > factorOfAbsence * left)
        return Came;
    if (std::max(left, right) < notableFactor * std::min(left, right))
        return Stays;
    return right > left ? Grew : Shrank;
}

/// The user's method of a finding's first place, and the method of a library that it calls there, if any.
std::pair<QString, QString> methodsOfPlace(const Finding& finding)
{
    return {keyOfMethod(finding.sites.front().java.method), keyOfMethod(finding.sites.front().within)};
}

bool hasMoved(const FindingChange& change)
{
    const auto [left, right] = change.ofAnySize;
    return change.trend > FindingChange::Trend::Went && left != nullptr && right != nullptr && !left->sites.empty() &&
           !right->sites.empty() && methodsOfPlace(*left) != methodsOfPlace(*right);
}

std::vector<FindingChange> findingChangesOf(const Comparison& comparison, const Changes& changes)
{
    std::vector<FindingChange> all;
    for (const LeftOrRight which : leftAndRight) {
        for (const Finding& finding : findingsOf(changes.forks[which])) {
            if (which == LeftOrRight::Right && counterpartAmong(findingsOf(changes.forks.left), finding))
                continue;
            FindingChange& change = all.emplace_back();
            for (const LeftOrRight each : leftAndRight) {
                const Finding* faint = counterpartAmong(diagnosisOf(changes.forks[each]).ofAnySize, finding);
                change.finding[each] = counterpartAmong(findingsOf(changes.forks[each]), finding);
                change.ofAnySize[each] = faint;
                change.amount[each] = faint ? faint->percent / 100 * changes.times.whole[each] : 0;
            }
            change.trend = trendOf(change, comparison, changes.times);
            change.hasMoved = hasMoved(change);
        }
    }
    std::ranges::stable_sort(all, std::greater(), [](const FindingChange& change) {
        return std::abs(change.amount.right - change.amount.left);
    });
    return all;
}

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
    std::map<QString, CallTally> byMethod;
    for (const LeftOrRight which : leftAndRight) {
        const CallTree& tree = callTreeOf(forks[which]);
        for (const int index : indicesOf(tree.nodes)) {
            const CallTree::Node& node = tree.nodes[index];
            if (const auto outcome = outcomeOf(node); outcome && node.kind == CodeKind::Method)
                byMethod[keyOfMethod(node.method)].add(tree, index, *outcome, which);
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
    const Benchmark& left = forks.left.benchmark();
    const Benchmark& right = forks.right.benchmark();
    // A run without any was made without that profiler.
    if (left.secondaryResults.empty() || right.secondaryResults.empty())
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

} // namespace

Changes changesOf(const Comparison& comparison, const Verdict& verdict)
{
    const Sides<ForkRef> forks{comparison.left.fork, comparison.right.fork};
    if (forks.left == forks.right)
        return {forks};
    Changes changes{.forks = forks,
                    .times = timeChangesOf(forks),
                    .calls = callChangesOf(forks),
                    .secondary = secondaryChangesOf(forks),
                    .editedSources = editedSourcesOf(*forks.left.log, *forks.right.log)};
    if (!changes.times.parts.empty())
        changes.findings = findingChangesOf(comparison, changes);
    changes.reasons = reasonsFor(
        changes, verdict, comparison.left.region || comparison.right.region ? std::nullopt : comparison.sameShape());
    return changes;
}

QStringList editedSourcesOf(const Log& left, const Log& right)
{
    QStringList paths;
    for (const KeptSource& source : right.sources) {
        const auto before = std::ranges::find(left.sources, source.path, &KeptSource::path);
        if (before != left.sources.end() && before->text != source.text)
            paths << source.path;
    }
    return paths;
}

} // namespace asmheat
