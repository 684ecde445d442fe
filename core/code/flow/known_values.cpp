#include "core/code/flow/known_values.h"

#include "core/support/scan.h"

#include <array>
#include <utility>

namespace asmheat {

namespace {

using namespace std::string_view_literals;

constexpr int bitsOfInt = 32;

/// A part of an `int`, a lane of a vector or a shifted register does not carry a counter's value.
bool isWholeValue(const Operand& operand)
{
    if (operand.kind == OperandKind::Register)
        return operand.base->bits >= bitsOfInt && operand.base->bank != Bank::Special && operand.modifier.empty();
    return !operand.modifier.ends_with(":8") && !operand.modifier.ends_with(":16");
}

std::optional<KnownValue> plusConstant(std::optional<KnownValue> value, std::int64_t constant, int sign = 1)
{
    if (!value || !std::in_range<std::int32_t>(constant))
        return std::nullopt;
    return KnownValue{value->origin, value->offset + sign * constant};
}

/// At most.
int bytesStoredBy(const Semantics& semantics)
{
    int bits = 0;
    for (const Operand& operand : semantics.operands) {
        if (operand.kind == OperandKind::Register)
            bits += operand.base->bank == Bank::Vector ? std::max(64, semantics.vectorBits) : operand.base->bits;
        else if (operand.modifier.ends_with(":32"))
            bits += bitsOfInt;
    }
    return (bits > 0 ? bits : 64) / 8;
}

} // namespace

std::optional<KnownValue> KnownValues::at(const Location& location) const
{
    if (!location.bank && m_hasLostSlots)
        return std::nullopt;
    const auto found = m_changed.find(location);
    return found == m_changed.end() ? KnownValue{location} : found->second;
}

std::optional<KnownValue> KnownValues::at(const Operand& operand) const
{
    const auto location = isWholeValue(operand) ? locationOf(operand) : std::nullopt;
    return location ? at(*location) : std::nullopt;
}

void KnownValues::apply(const Semantics& semantics, std::span<const Register> sideEffects)
{
    const std::optional<KnownValue> result = resultOf(semantics);
    moveStackPointer(semantics);
    if (semantics.stores)
        store(semantics, result);
    for (const Operand& operand : semantics.written()) {
        if (operand.base)
            m_changed[Location::of(*operand.base)] = isWholeValue(operand) ? result : std::nullopt;
    }
    for (const Register& reg : sideEffects)
        m_changed[Location::of(reg)] = std::nullopt;
}

bool KnownValues::join(const KnownValues& other)
{
    bool hasLost = other.m_hasLostSlots && !std::exchange(m_hasLostSlots, true);
    for (const Location& location : other.m_changed | std::views::keys)
        m_changed.try_emplace(location, KnownValue{location});
    for (auto& [location, value] : m_changed) {
        if (value && value != other.at(location)) {
            value.reset();
            hasLost = true;
        }
    }
    return hasLost;
}

std::optional<Location> KnownValues::locationOf(const Operand& operand) const
{
    if (operand.kind == OperandKind::Register)
        return Location::of(*operand.base);
    const auto slot =
        operand.isOnStack() && !operand.index ? plusConstant(at(*operand.base), operand.value) : std::nullopt;
    return slot && slot->origin.bank == Bank::Stack ? std::optional(Location{.number = slot->offset}) : std::nullopt;
}

std::optional<KnownValue> KnownValues::resultOf(const Semantics& semantics) const
{
    static constexpr std::array copies{"mov"sv,   "movsx"sv,  "movd"sv,   "movq"sv, "movss"sv, "movsd"sv, "vmovd"sv,
                                       "vmovq"sv, "vmovss"sv, "vmovsd"sv, "fmov"sv, "sxtw"sv,  "ldr"sv,   "ldrsw"sv};
    const std::string& name = semantics.name;
    const auto& operands = semantics.operands;
    if (operands.empty() || operands.size() > 3)
        return std::nullopt;
    const Operand& last = operands.back();
    if (operands.size() == 1)
        return name == "inc" || name == "dec" ? plusConstant(at(last), name == "inc" ? 1 : -1) : std::nullopt;
    const bool adds = name == "add" || name == "adds";
    if ((adds || name == "sub" || name == "subs") && last.kind == OperandKind::Immediate)
        return plusConstant(at(operands[operands.size() - 2]), last.value, adds ? 1 : -1);
    if (operands.size() != 2)
        return std::nullopt;
    if (name == "lea")
        return last.base && !last.index && last.modifier.empty() ? plusConstant(at(*last.base), last.value)
                                                                 : std::nullopt;
    if (name == "str")
        return at(operands.front());
    return isOneOf(name, copies) ? at(last) : std::nullopt;
}

void KnownValues::store(const Semantics& semantics, std::optional<KnownValue> value)
{
    const auto target = std::ranges::find_if(semantics.operands, &Operand::isOnStack);
    if (target == semantics.operands.end())
        return;
    const auto slot = locationOf(*target);
    if (!slot) {
        m_hasLostSlots = true;
        return;
    }
    for (int offset = 0; offset < bytesStoredBy(semantics); offset += bitsOfInt / 8)
        m_changed[{.number = slot->number + offset}] = offset == 0 && isWholeValue(*target) ? value : std::nullopt;
}

void KnownValues::moveStackPointer(const Semantics& semantics)
{
    const bool pushes = semantics.name == "push";
    if (!pushes && semantics.name != "pop")
        return;
    constexpr Register stackPointer{Bank::Stack, 4}; // Of x86, which alone has these instructions.
    const bool isInt =
        !semantics.operands.empty() && semantics.operands.front().base.value_or(Register()).bits == bitsOfInt;
    const auto top = plusConstant(at(stackPointer), isInt ? 4 : 8, pushes ? -1 : 1);
    m_changed[Location::of(stackPointer)] = top;
    if (pushes && top)
        m_changed[{.number = top->offset}] = std::nullopt;
}

} // namespace asmheat
