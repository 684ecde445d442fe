#pragma once

#include "core/compare/sequence.h"

namespace asmheat {

enum class Change : std::uint8_t {
    Same,
    Registers,
    Operands,
    Inverted,
    Replaced,
    Added,
    Removed,
    Padding,
    Unseen,
    /// A further copy of a block that both sides have.
    Repeated
};

/// As in `diff --json`.
QStringView nameOf(Change change);

/// Whether the two sides are known to run different instructions.
constexpr bool isDifference(Change change)
{
    return change != Change::Same && change != Change::Registers && change != Change::Padding &&
           change != Change::Unseen;
}

/// One line of the two sides next to each other. Each side keeps its own order, so a moved instruction has two pairs.
struct AlignedPair
{
    std::optional<Position> left;
    std::optional<Position> right;
    Change change = Change::Same;
    /// For a moved instruction, the pair of its counterpart.
    std::optional<int> movedTo;
    bool isHot = false;
    /// It is the first of some compilations that face each other.
    bool startsGroup = false;

    std::optional<Position> on(LeftOrRight which) const { return which == LeftOrRight::Left ? left : right; }
};

/// A block that lies elsewhere on the other side, as two ranges of pairs.
struct Move
{
    IndexRange left;
    IndexRange right;
};

/// Knows an aligned pair again after a swap or a reload: the addresses of its instructions, the lower first.
using PairKey = std::pair<Address, Address>;

/// The addresses of two instructions that the user wants to face each other.
using Pin = Sides<Address>;

struct Comparison
{
    Side left;
    Side right;
    /// Every instruction of either side is in exactly one.
    std::vector<AlignedPair> pairs;
    std::vector<Move> moves;
    /// Whether the hot code holds the same instructions, joined in the same way. It ignores how much is printed.
    bool hotCodeAgrees = true;

    const Side& side(LeftOrRight which) const { return which == LeftOrRight::Left ? left : right; }
    Sides<ForkRef> forks() const { return {left.fork, right.fork}; }
    /// As opposed to two forks that the user chose.
    bool isOfBenchmarks() const
    {
        return left.standsForBenchmark && right.standsForBenchmark && &left.fork.benchmark() != &right.fork.benchmark();
    }
    /// The benchmark's, or else the fork's.
    std::optional<double> scoreOf(LeftOrRight which) const;
    std::optional<bool> sameShape() const;
    bool hasOneInstructionSet() const;
    /// The pair's instruction on each side, fetched from its counterpart where it moved.
    Sides<std::optional<Position>> positionsAt(int pair) const;
    /// Of those instructions. Zero for a side that has none.
    Sides<double> percentsAt(int pair) const;
    PairKey keyOf(int pair) const;
    std::optional<int> pairWith(PairKey key) const;
    /// Whether the two are instructions of compilations that face each other.
    bool canPin(Pin pin) const;
    /// In hot code, counting a moved instruction once.
    int hotCount(Change change) const;
    int hotMoves() const;
};

/// Swapping the sides mirrors the result exactly.

Comparison compare(Side left, Side right, std::vector<Pin> pins = {});

} // namespace asmheat
