#pragma once

#include "core/code/idioms/idioms.h"
#include "core/compare/fingerprint.h"
#include "core/model/log.h"
#include "core/profile/profile.h"

namespace asmheat {

enum class LeftOrRight : std::uint8_t { Left, Right };

inline constexpr std::array leftAndRight{LeftOrRight::Left, LeftOrRight::Right};

constexpr LeftOrRight opposite(LeftOrRight which)
{
    return which == LeftOrRight::Left ? LeftOrRight::Right : LeftOrRight::Left;
}

/// A value of the left side of a comparison, and the same of the right.
template<typename Value>
struct Sides
{
    Value left{};
    Value right{};

    Value& operator[](LeftOrRight which) { return which == LeftOrRight::Left ? left : right; }
    const Value& operator[](LeftOrRight which) const { return which == LeftOrRight::Left ? left : right; }

    bool differ() const { return left != right; }
    Value change() const { return right - left; }
    Value larger() const { return std::max(left, right); }
    Value smaller() const { return std::min(left, right); }
};

auto onEachSide(std::invocable<LeftOrRight> auto valueOn)
{
    return Sides{valueOn(LeftOrRight::Left), valueOn(LeftOrRight::Right)};
}

/// An instruction of a side.
struct Position
{
    int compilation = 0;
    int instruction = 0;

    auto operator<=>(const Position&) const = default;
};

/// A compilation with all that a comparison needs to know of it.
struct FingerprintedCode
{
    const MachineCode* code;
    std::vector<Fingerprint> fingerprints;
    /// Per block: whether it is in a loop that is hot by its own heat, or has a significant share itself.
    std::vector<bool> isHotBlock;
    /// Turns its printed heat into percent of the fork's first event. Zero without heat.
    double percentPerUnit = 0;

    bool isHot(int instruction) const { return isHotBlock[code->graph.blockOfInstruction[instruction]]; }
    double percentOf(int instruction) const { return code->heatAt(instruction) * percentPerUnit; }
    double wholePercent() const { return code->compilation.wholeHeat() * percentPerUnit; }
};

/// One fork's code, ready to be compared with any number of others.
struct Side
{
    /// With a region, only that region's compilation.
    explicit Side(ForkRef ref, std::optional<int> onlyRegion = std::nullopt);
    /// A place without a fork stands for its whole benchmark. Absent where that has no fork.
    static std::optional<Side> at(const Place& place);

    /// Whether enough of the profile is printed to say what shape the hot code has.
    bool allowsVerdict() const { return coverage >= 50; }

    const MachineCode& codeAt(Position at) const { return *compilations[at.compilation]->code; }
    Address addressAt(Position at) const { return codeAt(at).addressOf(at.instruction); }
    double percentAt(Position at) const { return compilations[at.compilation]->percentOf(at.instruction); }

    struct LoopRef
    {
        const MachineCode* code;
        const Loop* loop;
    };
    std::optional<LoopRef> hottestLoop() const;
    /// Over all its compilations, in percent.
    Idioms::Sums idiomShares() const;

    ForkRef fork;
    std::optional<int> region;
    /// Nobody chose the fork, which only lends the benchmark its code and its shares.
    bool standsForBenchmark = false;
    std::vector<const FingerprintedCode*> compilations;
    /// The percent of the fork's first event that is printed as instructions. Absent without heat.
    std::optional<double> coverage;
};

} // namespace asmheat
