#include "core/compare/comparison.h"

#include "core/compare/aligned_pairs.h"
#include "core/profile/statistics.h"

#include <QHash>

#include <array>
#include <set>

namespace asmheat {

namespace {

/// Orders two sides by their content alone.
std::size_t rankOf(const Side& side)
{
    std::size_t hash = 0;
    for (const auto& compilation : side.compilations) {
        hash = qHashMulti(hash, compilation->code->addressOf(0));
        for (const Fingerprint& print : compilation->fingerprints)
            hash = qHashMulti(hash, print.exact, print.condition && print.condition->isNegated);
    }
    return hash;
}

void mirror(Comparison& comparison)
{
    std::swap(comparison.left, comparison.right);
    for (AlignedPair& pair : comparison.pairs) {
        std::swap(pair.left, pair.right);
        if (pair.change == Change::Added || pair.change == Change::Removed)
            pair.change = pair.change == Change::Added ? Change::Removed : Change::Added;
    }
}

std::vector<Move> movesAmong(const std::vector<AlignedPair>& pairs)
{
    // Within one move, a side may have a few instructions that the other lacks.
    const auto isNextMoved = [&pairs](int from, int to) {
        constexpr int widestHole = 4;
        return to >= from && to - from <= widestHole &&
               std::ranges::none_of(std::span(pairs).subspan(from, to - from),
                                    [](const AlignedPair& pair) { return pair.movedTo || (pair.left && pair.right); });
    };
    std::vector<Move> moves;
    for (const int index : indicesOf(pairs)) {
        const auto other = pairs[index].movedTo;
        if (!other || !pairs[index].left)
            continue;
        if (moves.empty() || !isNextMoved(moves.back().left.end, index) || !isNextMoved(moves.back().right.end, *other))
            moves.push_back({{index}, {*other}});
        moves.back().left.end = index + 1;
        moves.back().right.end = *other + 1;
    }
    return moves;
}

} // namespace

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

std::pair<std::optional<Position>, std::optional<Position>> Comparison::positionsAt(int pair) const
{
    const AlignedPair& own = pairs[pair];
    const AlignedPair& other = pairs[own.movedTo.value_or(pair)];
    return {own.left ? own.left : other.left, own.right ? own.right : other.right};
}

PairKey Comparison::keyOf(int pair) const
{
    const auto addressIn = [](const Side& side, std::optional<Position> position) {
        return position ? side.compilations[position->compilation]->code->addressOf(position->instruction) : 0;
    };
    return std::minmax({addressIn(left, pairs[pair].left), addressIn(right, pairs[pair].right)});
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

Comparison compare(Side left, Side right, std::vector<Pin> pins)
{
    // Ties are broken towards the left, so the same side must always be worked on as the left.
    const bool isSwapped = rankOf(left) > rankOf(right);
    Comparison comparison{std::move(left), std::move(right)};
    if (isSwapped) {
        mirror(comparison);
        for (Pin& pin : pins)
            std::swap(pin.left, pin.right);
    }
    for (const Group& group : pairCompilations(comparison.left, comparison.right))
        compareGroup(comparison, group, pins);
    if (isSwapped)
        mirror(comparison);
    comparison.moves = movesAmong(comparison.pairs);
    return comparison;
}

} // namespace asmheat
