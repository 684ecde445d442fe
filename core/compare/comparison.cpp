#include "core/compare/comparison.h"

#include "core/profile/statistics.h"

#include <array>
#include <set>

namespace asmheat {

QStringView nameOf(Change change)
{
    static constexpr std::array<QStringView, 10> names{u"same",  u"registers", u"operands", u"inverted", u"replaced",
                                                       u"added", u"removed",   u"padding",  u"unseen",   u"repeated"};
    return names.at(std::to_underlying(change));
}

std::optional<double> Comparison::scoreOf(LeftOrRight which) const
{
    const ForkRef& fork = side(which).fork;
    return isOfBenchmarks() ? estimateOf(fork.benchmark()).transform([](const Estimate& each) { return each.mean; })
                            : fork.fork().score;
}

std::optional<bool> Comparison::sameShape() const
{
    return left.allowsVerdict() && right.allowsVerdict() ? std::optional(hotCodeAgrees) : std::nullopt;
}

bool Comparison::hasOneInstructionSet() const
{
    return left.compilations.empty() || right.compilations.empty() ||
           left.compilations.front()->code->isa == right.compilations.front()->code->isa;
}

Sides<std::optional<Position>> Comparison::positionsAt(int pair) const
{
    const AlignedPair& own = pairs[pair];
    const AlignedPair& other = pairs[own.movedTo.value_or(pair)];
    return {own.left ? own.left : other.left, own.right ? own.right : other.right};
}

Sides<double> Comparison::percentsAt(int pair) const
{
    const auto [one, other] = positionsAt(pair);
    return {one ? left.percentAt(*one) : 0, other ? right.percentAt(*other) : 0};
}

PairKey Comparison::keyOf(int pair) const
{
    const AlignedPair& own = pairs[pair];
    return std::minmax({own.left ? left.addressAt(*own.left) : 0, own.right ? right.addressAt(*own.right) : 0});
}

std::optional<int> Comparison::pairWith(PairKey key) const
{
    return indexWhere(countOf(pairs), [&](int pair) { return keyOf(pair) == key; });
}

bool Comparison::canPin(Pin pin) const
{
    std::set<Address> found;
    for (const int pair : indicesOf(pairs)) {
        if (pairs[pair].startsGroup)
            found.clear();
        if (const auto [one, other] = keyOf(pair); pairs[pair].change != Change::Padding)
            found.insert({one, other});
        if (found.contains(pin.left) && found.contains(pin.right))
            return true;
    }
    return false;
}

int Comparison::hotCount(Change change) const
{
    return static_cast<int>(std::ranges::count_if(pairs, [change](const AlignedPair& pair) {
        return pair.isHot && pair.change == change && (pair.left || !pair.movedTo);
    }));
}

int Comparison::hotMoves() const
{
    return static_cast<int>(std::ranges::count_if(moves, [this](const Move& move) {
        return std::ranges::any_of(move.left.indices(), [this](int pair) { return pairs[pair].isHot; });
    }));
}

} // namespace asmheat
