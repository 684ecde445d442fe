#include "core/changes/time_changes.h"

#include "core/profile/heat_scale.h"
#include "core/profile/source_places.h"
#include "core/profile/statistics.h"
#include "core/profile/users_lines.h"

#include <QRegularExpression>

#include <cmath>

using namespace Qt::StringLiterals;

namespace asmheat {

namespace {

using PartKey = std::pair<TimeChange::Part, QString>;

/// javac numbers all the lambdas of a class in a row, so an edit elsewhere gives one another name.
QString withoutLambdaNumber(QString method)
{
    static const QRegularExpression numbered(uR"((::(lambda\$\w+|\$anonfun\$\w+|\w+\$lambda))\$\d+$)"_s);
    return method.replace(numbered, uR"(\1)"_s);
}

/// The node that stands for the part which this one's own samples count for. A node that `isApart` is a part wherever
/// it hangs.
std::optional<int> headOfPart(const CallTree& tree, int index, const std::vector<bool>& isApart)
{
    std::optional<int> outermost;
    for (std::optional<int> at = index; at; at = tree.nodes[*at].parent) {
        const CallTree::Node& node = tree.nodes[*at];
        if (node.isUsers)
            return outermost.value_or(*at);
        if (isApart[*at])
            return at;
        if ((node.kind == CodeKind::Method && !node.method.isEmpty() && !node.method.isHidden()) ||
            node.kind == CodeKind::OutsideJava || node.kind == CodeKind::Profiler)
            outermost = at;
    }
    return outermost;
}

bool isBelowUsersMethod(const CallTree& tree, std::optional<int> node)
{
    while (node && !tree.nodes[*node].isUsers)
        node = tree.nodes[*node].parent;
    return node.has_value();
}

/// The platform's methods whose caller a side cannot tell. Were they part of their caller on the other side, time would
/// seem to move where only the JIT's inlining has.
std::set<QString> methodsWithoutCaller(const Sides<ForkRef>& forks)
{
    constexpr double leastShare = 0.01;
    std::set<QString> keys;
    for (const LeftOrRight which : leftAndRight) {
        const CallTree& tree = callTreeOf(forks[which]);
        const std::vector<bool> none(tree.nodes.size());
        for (const int index : indicesOf(tree.nodes)) {
            const CallTree::Node& node = tree.nodes[index];
            if (node.kind == CodeKind::Method && node.total >= leastShare * tree.whole &&
                !isBelowUsersMethod(tree, index) && headOfPart(tree, index, none) == index)
                keys.insert(keyOfMethod(node.method));
        }
    }
    return keys;
}

/// Two methods of the user's, which each only one side has, are one if they have the same text on a hot line.
std::map<QString, QString> renamedMethods(const Sides<ForkRef>& forks)
{
    constexpr qsizetype shortestLine = 12;
    Sides<std::map<QString, QStringList>> texts;
    for (const LeftOrRight which : leftAndRight) {
        for (const UsersLine& line : usersLinesOf(profileOf(forks[which])))
            texts[which][keyOfMethod(line.java.method)] << sourceTextOf(forks[which], line.java).simplified();
    }
    std::map<QString, QString> renamed;
    for (const auto& [key, own] : texts.left) {
        const auto other = std::ranges::find_if(texts.right, [&](const auto& each) {
            return !texts.left.contains(each.first) && each.second.contains(own.front());
        });
        if (!texts.right.contains(key) && own.front().size() >= shortestLine && other != texts.right.end())
            renamed[key] = other->first;
    }
    return renamed;
}

TimeChange::Part partOf(const CallTree::Node& head)
{
    if (head.kind == CodeKind::OutsideJava)
        return TimeChange::Part::OutsideJava;
    if (head.kind == CodeKind::Profiler)
        return TimeChange::Part::Profiler;
    return head.isUsers ? TimeChange::Part::OwnCode : TimeChange::Part::PlatformCall;
}

void addSide(std::map<PartKey, TimeChange>& parts, const ForkRef& fork, LeftOrRight which, const TimeChanges& changes,
             const std::set<QString>& apart)
{
    const CallTree& tree = callTreeOf(fork);
    const auto isApart =
        mapped(tree.nodes, [&apart](const CallTree::Node& node) { return apart.contains(keyOfMethod(node.method)); });
    for (const int index : indicesOf(tree.nodes)) {
        const auto head = tree.nodes[index].self > 0 ? headOfPart(tree, index, isApart) : std::nullopt;
        if (!head)
            continue;
        const CallTree::Node& node = tree.nodes[*head];
        TimeChange& part = parts[{partOf(node), changes.keyOfNode(node, fork)}];
        part.part = partOf(node);
        part.method = Method(withoutLambdaNumber(node.method.name()));
        const CallTree::Node& own = tree.nodes[index];
        const double amount = changes.whole[which] * own.self / tree.whole;
        part.amount[which] += amount;
        part.nodes[which].push_back(index);
        if (own.kind == CodeKind::Stub || own.method.isHidden())
            part.inCallGlue[which] += amount;
        if (!part.node[which] || tree.nodes[*part.node[which]].total < node.total)
            part.node[which] = head;
    }
}

} // namespace

bool TimeChanges::isUniform() const
{
    constexpr double largestPart = 0.7;
    const auto shares = mapped(parts, [this](const TimeChange& part) {
        return Sides{part.amount.left / whole.left, part.amount.right / whole.right};
    });
    const double moved = sumOf(shares, [](Sides<double> share) { return std::abs(share.change()); }) / 2;
    // If one part made all the difference, at least twice as much would have moved.
    return !parts.empty() &&
           std::ranges::none_of(shares, [](Sides<double> share) { return share.left > largestPart; }) &&
           moved < (1 - largestPart) / 2 * std::abs(change()) / whole.larger();
}

bool TimeChanges::exceedsNoise(Sides<double> amount) const
{
    constexpr double zOf95Percent = 1.96;
    // Skid moves a little heat between neighbours, however many samples there are.
    constexpr double leastShare = 0.015;
    const auto errorOn = [&](LeftOrRight which) {
        return zOf95Percent * whole[which] *
               std::sqrt(varianceOfShare(std::clamp(amount[which] / whole[which], 0.0, 1.0), samples[which]));
    };
    const double skid = std::min(leastShare * whole.larger(), std::abs(change()) / 2 + leastShare * amount.larger());
    const double error =
        std::hypot(errorOn(LeftOrRight::Left), errorOn(LeftOrRight::Right), scatter * amount.smaller());
    return std::abs(amount.change()) > std::max(skid, error);
}

TimeChanges timeChangesOf(const Comparison& comparison, const std::optional<TimeRatio>& ratio)
{
    // For a pasted report that has lost its count. A run of one second has about this many.
    constexpr std::int64_t fewestUsualSamples = 1000;
    constexpr double scatterOfOneFork = 0.1;
    constexpr int mostParts = 8;
    constexpr double leastShare = 0.015;
    const Sides<ForkRef> forks = comparison.forks();
    const Sides<HeatScale> scales{HeatScale(forks.left), HeatScale(forks.right)};
    if (std::ranges::any_of(leftAndRight, [&](LeftOrRight which) {
            return !scales[which].percent(1) || callTreeOf(forks[which]).whole <= 0;
        }))
        return {};
    TimeChanges changes{.isOfTime = scales.left.isComparableInTime(scales.right),
                        .isOfProgram = scales.right.isOfProgram(),
                        .isMeasured = callTreeOf(forks.left).isMeasured && callTreeOf(forks.right).isMeasured};
    if (!changes.isOfTime && forks.left.report().events.front().name != forks.right.report().events.front().name)
        return {};

    changes.scatter =
        ratio && ratio->interval ? std::sqrt(ratio->interval->high / ratio->interval->low) - 1 : scatterOfOneFork;
    if (!forks.left.log->sources.empty() && forks.left.log != forks.right.log)
        changes.renamed = renamedMethods(forks);
    std::map<PartKey, TimeChange> byKey;
    const std::set<QString> apart = methodsWithoutCaller(forks);
    for (const LeftOrRight which : leftAndRight) {
        const auto time = comparison.scoreOf(which).and_then(
            std::bind_front(nanosecondsPerOperation, std::cref(forks[which].benchmark())));
        changes.whole[which] =
            changes.isOfTime ? time.value_or(scales[which].nanosecondsPerOperation().value_or(0)) : 100;
        changes.samples[which] = static_cast<double>(
            std::max<std::int64_t>(1, forks[which].report().events.front().samples.value_or(fewestUsualSamples)));
        addSide(byKey, forks[which], which, changes, apart);
    }
    std::vector<TimeChange>& parts = changes.parts = byKey | std::views::values | std::ranges::to<std::vector>();
    const double least = leastShare * changes.whole.larger();
    std::erase_if(parts, [least](const TimeChange& part) { return part.amount.larger() < least; });
    std::ranges::stable_sort(parts, std::greater(), [](const TimeChange& part) { return std::abs(part.change()); });
    parts.resize(std::min(countOf(parts), mostParts));

    TimeChange rest{.amount = changes.whole};
    for (const TimeChange& part : parts) {
        for (const LeftOrRight which : leftAndRight)
            rest.amount[which] = std::max(0.0, rest.amount[which] - part.amount[which]);
    }
    parts.push_back(rest);
    for (TimeChange& part : parts)
        part.exceedsNoise = changes.exceedsNoise(part.amount);
    return changes;
}

bool mayOnlyHaveMoved(const TimeChange& part, const TimeChanges& times)
{
    const auto isMethodOfBoth = [](const TimeChange& each) {
        return !each.method.isEmpty() && each.node.left && each.node.right && each.exceedsNoise;
    };
    return isMethodOfBoth(part) && std::ranges::any_of(times.parts, [&](const TimeChange& other) {
               const bool areApart =
                   times.isMeasured && part.part == TimeChange::Part::PlatformCall && other.part == part.part;
               return isMethodOfBoth(other) && !areApart && other.change() / part.change() < -0.5;
           });
}

QString keyOfMethod(const Method& method)
{
    return withoutLambdaNumber(method.keyAcrossRuns());
}

QString TimeChanges::keyOfNode(const CallTree::Node& node, const ForkRef& fork) const
{
    const bool isBenchmark = node.isUsers && !node.parent &&
                             node.method.simpleName() == classAndMethodOf(fork.benchmark()).section(u'.', -1);
    const QString key = keyOfMethod(node.method);
    return isBenchmark ? u"the benchmark"_s : valueAt(renamed, key).value_or(key);
}

} // namespace asmheat
