#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace asmheat {

/// Where an instruction has several, the first is the one that is shown.
enum class Idiom : std::uint8_t {
    Padding,
    Fence,
    Lock,
    SafepointPoll,
    InlineCache,
    Prologue,
    Epilogue,
    UncommonTrap,
    JmhLoop,
    Allocation,
    GcBarrier,
    CardMark,
    ImplicitNullCheck,
    NullCheck,
    RangeCheck,
    TypeCheck,
    CompressedOop,
    Spill,
    Blackhole
};

inline constexpr int idiomCount = std::to_underlying(Idiom::Blackhole) + 1;

/// JMH's own work, as opposed to the benchmark's.
constexpr bool isHarness(Idiom idiom)
{
    return idiom == Idiom::JmhLoop || idiom == Idiom::Blackhole;
}

/// The idiom whose slow path a stub of the runtime is, under the name that any JDK gives it: `_new_instance_Java`,
/// `C2 Runtime new_instance` or `fast_new_instance Runtime1 stub`.
std::optional<Idiom> idiomOfStub(std::string_view name);

/// What a label rests on: the look of the code alone, which makes it a guess, or a comment or the data flow.
enum class Basis : std::uint8_t { Shape, Evidence };

/// The idioms of one instruction.
class IdiomLabels
{
public:
    void add(Idiom idiom, Basis basis);
    bool has(Idiom idiom) const { return m_all[std::to_underlying(idiom)]; }
    bool isGuess(Idiom idiom) const { return has(idiom) && !m_evident[std::to_underlying(idiom)]; }
    bool isEmpty() const { return m_all.none(); }
    std::vector<Idiom> all() const;

private:
    std::bitset<idiomCount> m_all;
    std::bitset<idiomCount> m_evident;
};

} // namespace asmheat
