#pragma once

#include "core/code/flow/known_values.h"

namespace asmheat {

/// The bytes that an instruction loads or stores, in terms of what the registers held at some start.
struct MemoryAccess
{
    Location base;
    std::optional<Location> index;
    int scale = 1;
    std::int64_t offset = 0;
    int bytes = 0;

    bool overlaps(const MemoryAccess& other) const
    {
        return base == other.base && index == other.index && scale == other.scale &&
               offset < other.offset + other.bytes && other.offset < offset + bytes;
    }
    auto operator<=>(const MemoryAccess&) const = default;
};

/// Absent unless both its address and its size are known.
std::optional<MemoryAccess> memoryAccessOf(const Semantics& semantics, const KnownValues& values);

} // namespace asmheat
