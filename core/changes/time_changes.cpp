#include "core/changes/time_changes.h"

#include "core/compare/fingerprint.h"
#include "core/profile/heat_scale.h"
#include "core/profile/statistics.h"
#include "core/read/saved/compile_log.h"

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
        if (isUsersMethod(node))
            return outermost.value_or(*at);
        if (isApart[*at])
            return at;
        if ((node.kind == CallTree::Kind::Method && !node.name.isEmpty() && !isHiddenFrame(node.name.toStdString())) ||
            node.kind == CallTree::Kind::OutsideJava)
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
    for (const Hand hand : bothHands) {
        const CallTree& tree = callTreeOf(forks[hand]);
        const std::vector<bool> none(tree.nodes.size());
        for (const int index : indicesOf(tree.nodes)) {
            const CallTree::Node& node = tree.nodes[index];
            if (node.kind == CallTree::Kind::Method && node.total >= leastShare * tree.whole &&
                !usersMethodAt(tree, index) && headOfPart(tree, index, none) == index)
                keys.insert(keyOfMethod(node.name));
        }
    }
    return keys;
}

TimeChange::Part partOf(const CallTree::Node& head)
{
    if (head.kind == CallTree::Kind::OutsideJava)
        return TimeChange::Part::OutsideJava;
    return isUsersMethod(head) ? TimeChange::Part::OwnCode : TimeChange::Part::PlatformCall;
}

void addSide(std::map<PartKey, TimeChange>& parts, const CallTree& tree, Hand hand, double whole,
             const std::set<QString>& apart)
{
    const auto isApart =
        tree.nodes |
        std::views::transform([&apart](const CallTree::Node& node) { return apart.contains(keyOfMethod(node.name)); }) |
        std::ranges::to<std::vector>();
    for (const int index : indicesOf(tree.nodes)) {
        const auto head = tree.nodes[index].self > 0 ? headOfPart(tree, index, isApart) : std::nullopt;
        if (!head)
            continue;
        const CallTree::Node& node = tree.nodes[*head];
        TimeChange& part = parts[{partOf(node), keyOfMethod(node.name)}];
        part.part = partOf(node);
        part.method = withoutLambdaNumber(node.name);
        const CallTree::Node& own = tree.nodes[index];
        const double amount = whole * own.self / tree.whole;
        part.amount[hand] += amount;
        if (own.kind == CallTree::Kind::Stub || isHiddenFrame(own.name.toStdString()))
            part.inCallGlue[hand] += amount;
        if (!part.node[hand] || tree.nodes[*part.node[hand]].total < node.total)
            part.node[hand] = head;
    }
}

/// Half the 95% interval of an amount, from the number of samples and the spread of the fork's iterations.
double errorOf(double amount, const ForkRef& fork, double whole, bool isOfTime)
{
    constexpr double zOf95Percent = 1.96;
    // For a pasted report that has lost its count. A run of one second has about this many.
    constexpr std::int64_t fewestUsualSamples = 1000;
    const auto samples = std::max<std::int64_t>(1, fork.profile().events.front().samples.value_or(fewestUsualSamples));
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
    if (std::ranges::any_of(bothHands,
                            [&](Hand hand) { return !scales[hand].percent(1) || callTreeOf(forks[hand]).whole <= 0; }))
        return {};
    TimeChanges changes{.isOfTime = scales.left.nanoseconds(1) > 0 && scales.right.nanoseconds(1) > 0};
    if (!changes.isOfTime && forks.left.profile().events.front().name != forks.right.profile().events.front().name)
        return {};

    std::map<PartKey, TimeChange> byKey;
    const std::set<QString> apart = methodsWithoutCaller(forks);
    for (const Hand hand : bothHands) {
        changes.whole[hand] = changes.isOfTime ? scales[hand].nanosecondsPerOperation().value_or(0) : 100;
        addSide(byKey, callTreeOf(forks[hand]), hand, changes.whole[hand], apart);
    }
    std::vector<TimeChange>& parts = changes.parts = byKey | std::views::values | std::ranges::to<std::vector>();
    std::erase_if(parts, [least = leastShare * std::max(changes.whole.left, changes.whole.right)](
                             const TimeChange& part) { return std::max(part.amount.left, part.amount.right) < least; });
    std::ranges::stable_sort(parts, std::greater(), [](const TimeChange& part) { return std::abs(part.change()); });
    parts.resize(std::min(countOf(parts), mostParts));

    TimeChange rest{.amount = changes.whole};
    for (const TimeChange& part : parts) {
        for (const Hand hand : bothHands)
            rest.amount[hand] = std::max(0.0, rest.amount[hand] - part.amount[hand]);
    }
    parts.push_back(rest);
    for (TimeChange& part : parts) {
        const auto errorOn = [&](Hand hand) {
            return errorOf(part.amount[hand], forks[hand], changes.whole[hand], changes.isOfTime);
        };
        // Skid moves a little heat between neighbours, however many samples there are.
        const double least = leastShare * std::max(changes.whole.left, changes.whole.right);
        part.exceedsNoise =
            std::abs(part.change()) > std::max(least, std::hypot(errorOn(Hand::Left), errorOn(Hand::Right)));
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

QString keyOfMethod(const QString& method)
{
    return withoutLambdaNumber(stableName(canonicalMethod(method)));
}

std::optional<int> usersMethodAt(const CallTree& tree, int node)
{
    std::optional<int> at = node;
    while (at && !isUsersMethod(tree.nodes[*at]))
        at = tree.nodes[*at].parent;
    return at;
}

} // namespace asmheat
