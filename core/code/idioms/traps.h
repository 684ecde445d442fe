#pragma once

#include "core/code/idioms/instruction_window.h"

namespace asmheat {

/// A call that hands the method back to the interpreter, with the instructions that prepare it.
struct Trap
{
    IndexRange instructions;
    /// HotSpot's `DeoptReason`. Zero where the constant is not printed.
    int reason = 0;
    /// Its call is printed.
    bool isWhole = true;
};

namespace reason {
// These have had their numbers in every JDK.
inline constexpr int nullCheck = 1;
inline constexpr int rangeCheck = 3;
inline constexpr int classCheck = 4;
inline constexpr int arrayCheck = 5;
inline constexpr int bimorphic = 7;
} // namespace reason

/// Ascending.
std::vector<Trap> findTraps(const InstructionWindow& window);
const Trap* trapAt(std::span<const Trap> traps, int instruction);

} // namespace asmheat
