#include "core/changes/time_changes.h"

#include "core/profile/heat_scale.h"
#include "core/profile/statistics.h"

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
            node.kind == CodeKind::OutsideJava)
            outermost = at;
    }
    return outermost;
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
            if (node.kind == CodeKind::Method && node.total >= leastShare * tree.whole && !usersMethodAt(tree, index) &&
                headOfPart(tree, index, none) == index)
                keys.insert(keyOfMethod(node.method));
        }
    }
    return keys;
}

TimeChange::Part partOf(const CallTree::Node& head)
{
    if (head.kind == CodeKind::OutsideJava)
        return TimeChange::Part::OutsideJava;
    return head.isUsers ? TimeChange::Part::OwnCode : TimeChange::Part::PlatformCall;
}

void addSide(std::map<PartKey, TimeChange>& parts, const CallTree& tree, LeftOrRight which, double whole,
             const std::set<QString>& apart)
{
    const auto isApart = tree.nodes | std::views::transform([&apart](const CallTree::Node& node) {
                             return apart.contains(keyOfMethod(node.method));
                         }) |
                         std::ranges::to<std::vector>();
    for (const int index : indicesOf(tree.nodes)) {
        const auto head = tree.nodes[index].self > 0 ? headOfPart(tree, index, isApart) : std::nullopt;
        if (!head)
            continue;
        const CallTree::Node& node = tree.nodes[*head];
        TimeChange& part = parts[{partOf(node), keyOfMethod(node.method)}];
        part.part = partOf(node);
        part.method = Method(withoutLambdaNumber(node.method.name()));
        const CallTree::Node& own = tree.nodes[index];
        const double amount = whole * own.self / tree.whole;
        part.amount[which] += amount;
        if (own.kind == CodeKind::Stub || own.method.isHidden())
            part.inCallGlue[which] += amount;
        if (!part.node[which] || tree.nodes[*part.node[which]].total < node.total)
            part.node[which] = head;
    }
}

/// Half the 95% interval of an amount, from the number of samples and the spread of the fork's iterations.
double errorOf(double amount, const ForkRef& fork, double whole, bool isOfTime)
{
    constexpr double zOf95Percent = 1.96;
    // For a pasted report that has lost its count. A run of one second has about this many.
    constexpr std::int64_t fewestUsualSamples = 1000;
    const auto samples = std::max<std::int64_t>(1, fork.report().events.front().samples.value_or(fewestUsualSamples));
    const double share = std::clamp(amount / whole, 0.0, 1.0);
    const auto score = isOfTime ? estimateOf(fork.fork()) : std::nullopt;
    return std::hypot(zOf95Percent * whole * std::sqrt(varianceOfShare(share, static_cast<double>(samples))),
                      score && score->mean > 0 ? amount * score->error.value_or(0) / score->mean : 0);
}

} // namespace

TimeChanges timeChangesOf(const Sides<ForkRef>& forks)
{
    constexpr int mostParts = 8;
    constexpr double leastShare = 0.015;
    const Sides<HeatScale> scales{HeatScale(forks.left), HeatScale(forks.right)};
    if (std::ranges::any_of(leftAndRight, [&](LeftOrRight which) {
            return !scales[which].percent(1) || callTreeOf(forks[which]).whole <= 0;
        }))
        return {};
    TimeChanges changes{.isOfTime = scales.left.nanoseconds(1) > 0 && scales.right.nanoseconds(1) > 0};
    if (!changes.isOfTime && forks.left.report().events.front().name != forks.right.report().events.front().name)
        return {};

    std::map<PartKey, TimeChange> byKey;
    const std::set<QString> apart = methodsWithoutCaller(forks);
    for (const LeftOrRight which : leftAndRight) {
        changes.whole[which] = changes.isOfTime ? scales[which].nanosecondsPerOperation().value_or(0) : 100;
        addSide(byKey, callTreeOf(forks[which]), which, changes.whole[which], apart);
    }
    std::vector<TimeChange>& parts = changes.parts = byKey | std::views::values | std::ranges::to<std::vector>();
    std::erase_if(parts, [least = leastShare * std::max(changes.whole.left, changes.whole.right)](
                             const TimeChange& part) { return std::max(part.amount.left, part.amount.right) < least; });
    std::ranges::stable_sort(parts, std::greater(), [](const TimeChange& part) { return std::abs(part.change()); });
    parts.resize(std::min(countOf(parts), mostParts));

    TimeChange rest{.amount = changes.whole};
    for (const TimeChange& part : parts) {
        for (const LeftOrRight which : leftAndRight)
            rest.amount[which] = std::max(0.0, rest.amount[which] - part.amount[which]);
    }
    parts.push_back(rest);
    for (TimeChange& part : parts) {
        const auto errorOn = [&](LeftOrRight which) {
            return errorOf(part.amount[which], forks[which], changes.whole[which], changes.isOfTime);
        };
        // Skid moves a little heat between neighbours, however many samples there are.
        const double least = leastShare * std::max(changes.whole.left, changes.whole.right);
        part.exceedsNoise = std::abs(part.change()) >
                            std::max(least, std::hypot(errorOn(LeftOrRight::Left), errorOn(LeftOrRight::Right)));
    }
    return changes;
}

bool mayOnlyHaveMoved(const TimeChange& part, const TimeChanges& times)
{
    const auto isMethodOfBoth = [](const TimeChange& each) {
        return !each.method.isEmpty() && each.node.left && each.node.right && each.exceedsNoise;
    };
    return isMethodOfBoth(part) && std::ranges::any_of(times.parts, [&](const TimeChange& other) {
               return isMethodOfBoth(other) && other.change() / part.change() < -0.5;
           });
}

QString keyOfMethod(const Method& method)
{
    return withoutLambdaNumber(method.keyAcrossRuns());
}

std::optional<int> usersMethodAt(const CallTree& tree, int node)
{
    std::optional<int> at = node;
    while (at && !tree.nodes[*at].isUsers)
        at = tree.nodes[*at].parent;
    return at;
}

} // namespace asmheat
