#pragma once

#include "core/model/region.h"

// The evidence that two pieces of code are not of one listing or one run, though they stand next to each other.

namespace asmheat {

/// The lines between two pieces of code. They are looked at only when a question is asked, which is seldom.
class Interlude
{
public:
    void add(std::string_view line);

    bool hasFence() const { return seen().hasFence; }
    /// A fence or prose.
    bool isByAuthor() const { return seen().hasFence || seen().hasProse; }
    /// Prose that ends in a colon.
    bool hasLabel() const { return seen().hasLabel; }

private:
    struct Seen
    {
        bool hasFence = false;
        bool hasProse = false;
        bool hasLabel = false;
    };

    const Seen& seen() const
    {
        while (!m_unseen.empty())
            lookAtNextLine();
        return m_seen;
    }

    void lookAtNextLine() const;

    mutable std::string_view m_unseen;
    mutable Seen m_seen;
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
