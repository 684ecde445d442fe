#pragma once

#include "core/model/region.h"
#include "core/read/jmh/prose.h"
#include "core/support/scan.h"

// The evidence that two pieces of code are not of one listing or one run, though they stand next to each other.

namespace asmheat {

/// The lines between two pieces of code.
class Interlude
{
public:
    void add(std::string_view line)
    {
        if (isFence(line)) {
            m_hasFence = true;
        } else if (isProse(line)) {
            m_hasProse = true;
            m_hasLabel = m_hasLabel || trimmedRight(line).ends_with(':') || line.starts_with('#');
        }
    }

    bool hasFence() const { return m_hasFence; }
    /// A fence or prose.
    bool isByAuthor() const { return m_hasFence || m_hasProse; }
    /// Prose that ends in a colon.
    bool hasLabel() const { return m_hasLabel; }

private:
    bool m_hasFence = false;
    bool m_hasProse = false;
    bool m_hasLabel = false;
};

/// HotSpot's limit for a compiled method is below this.
inline constexpr Address largestMethod = Address{1} << 20;
/// Its limit for the code cache is half of this.
inline constexpr Address largestCodeCache = Address{1} << 32;

constexpr Address distanceBetween(Address one, Address other)
{
    return std::max(one, other) - std::min(one, other);
}

/// More than one report can hold, however its cells were rounded.
constexpr bool exceedsWholeProfile(double percent)
{
    return percent > 103;
}

} // namespace asmheat
