#pragma once

#include "core/code/flow/known_values.h"
#include "core/code/flow/machine_code.h"

#include <set>
#include <unordered_map>

namespace asmheat {

/// The instructions that one is tied to through registers, flags and stack slots, on any path. Each list ascends.
struct ValueFlow
{
    std::vector<int> sources;
    std::vector<int> uses;
};

/// Follows values through one compilation, and remembers the instructions that it has decoded on the way.
class ValueTracer
{
public:
    struct Accesses
    {
        std::set<Location> reads;
        std::set<Location> writes;
        /// Java code keeps no register across a call.
        bool clearsRegisters = false;
    };

    explicit ValueTracer(const MachineCode& code)
        : m_code(code)
    {
    }

    /// It looks no further than a few thousand instructions, and not past a call for what a call may change.
    ValueFlow flowAt(int instruction);

private:
    enum class Way : std::uint8_t { Up, Down };

    const Accesses& accessesAt(int instruction);
    std::vector<int> follow(int start, Way way);

    const MachineCode& m_code;
    std::unordered_map<int, Accesses> m_decoded;
};

inline constexpr Location flagsLocation{Bank::Special, -1};

/// The operands that its result depends on. `xor %eax,%eax` has none.
std::span<const Operand> inputsOf(const Semantics& semantics);
/// Whether it reads what its memory operand names, as `lea` and a plain store do not.
bool readsMemory(const Semantics& semantics);
std::optional<Location> stackSlotOf(const Operand& operand);
/// x86's division and its like name only some of the registers that they read.
std::set<Location> unnamedInputsOf(const Semantics& semantics);

} // namespace asmheat
