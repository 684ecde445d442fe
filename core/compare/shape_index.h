#pragma once

#include "core/compare/side.h"

#include <unordered_map>

namespace asmheat {

/// Says which of the shapes found so far a fork may have. Comparing it with them all would take quadratic time.
class ShapeIndex
{
public:
    /// The first fork of the next shape.
    void add(const Side& side);
    /// While there are few shapes, all of them in order. Later, those that share the side's rarest hot code.
    std::vector<int> candidatesFor(const Side& side) const;

private:
    std::vector<int> nearestTo(const Side& side) const;

    int m_count = 0;
    std::unordered_map<std::size_t, std::vector<int>> m_shapesWith;
};

} // namespace asmheat
