#include "core/code/flow/memory_access.h"

#include "core/support/scan.h"

#include <array>

namespace asmheat {
namespace {

/// Zero where the name and the operands leave it open.
int bytesAccessedBy(const Semantics& semantics, const Operand& memory)
{
    // These touch no memory, or another amount of it than their register holds.
    static constexpr std::array<std::string_view, 9> others{"lea",  "prefetch", "pmov", "cvt", "broadcast",
                                                            "insr", "extr",     "ldp",  "stp"};
    const std::string_view name = semantics.name;
    if (std::ranges::any_of(others, [name](std::string_view part) { return name.contains(part); }))
        return 0;
    if (const auto bits = leadingInteger(after(memory.modifier, ":")))
        return *bits / 8;
    if (name.starts_with("ld") || name.starts_with("st")) {
        if (const auto size = std::string_view("bhw").find(name.back()); size != std::string_view::npos)
            return 1 << size;
    }
    const Operand* value = semantics.first(OperandKind::Register);
    if (!value || !value->base)
        return 0;
    if (value->base->bank != Bank::Vector || semantics.vectorBits > 0 || value->base->bits < 128)
        return value->base->bits / 8;
    return name.ends_with("ss") || name.ends_with("movd") ? 4 : 8;
}

} // namespace

std::optional<MemoryAccess> memoryAccessOf(const Semantics& semantics, const KnownValues& values)
{
    constexpr int widestScale = 8;
    const Operand* memory = semantics.first(OperandKind::Memory);
    if (!memory || !memory->base || !std::in_range<std::int32_t>(memory->value))
        return std::nullopt;
    const auto base = values.at(*memory->base);
    const auto index = memory->index ? values.at(*memory->index) : std::nullopt;
    const int scale = leadingInteger(memory->modifier).value_or(1);
    const int bytes = bytesAccessedBy(semantics, *memory);
    if (!base || index.has_value() != memory->index.has_value() || scale > widestScale || bytes == 0)
        return std::nullopt;
    return MemoryAccess{base->origin, index.transform([](const KnownValue& value) { return value.origin; }), scale,
                        base->offset + (index ? index->offset * scale : 0) + memory->value, bytes};
}

} // namespace asmheat
