#pragma once

#include "core/code/isa/instruction_set.h"

#include <map>

namespace asmheat {

/// A register, or a slot on the stack.
struct Location
{
    /// Absent for a slot.
    std::optional<Bank> bank;
    /// The register's number, or the slot's offset from where the stack pointer was at the start.
    std::int64_t number = 0;

    static Location of(const Register& reg) { return {reg.bank, reg.number}; }
    auto operator<=>(const Location&) const = default;
};

/// What a location held at the start, plus a constant.
struct KnownValue
{
    Location origin;
    std::int64_t offset = 0;

    bool operator==(const KnownValue&) const = default;
};

/// What each location holds after some instructions, in terms of what all held before them. It follows copies and
/// the addition of constants. Any other result is unknown.
class KnownValues
{
public:
    std::optional<KnownValue> at(const Location& location) const;
    std::optional<KnownValue> at(const Register& reg) const { return at(Location::of(reg)); }
    std::optional<KnownValue> at(const Operand& operand) const;

    /// `sideEffects` are those of `InstructionSet::sideEffectsOf`.
    void apply(const Semantics& semantics, std::span<const Register> sideEffects);
    /// Where two paths join, it keeps what holds on both. Returns whether anything was lost.
    bool join(const KnownValues& other);

private:
    std::optional<Location> locationOf(const Operand& operand) const;
    std::optional<KnownValue> resultOf(const Semantics& semantics) const;
    void store(const Semantics& semantics, std::optional<KnownValue> value);
    void moveStackPointer(const Semantics& semantics);

    /// Any other location is unchanged.
    std::map<Location, std::optional<KnownValue>> m_changed;
    /// Something was stored on the stack at an unknown place.
    bool m_hasLostSlots = false;
};

} // namespace asmheat
