#pragma once

#include "core/compare/side.h"

namespace asmheat {

inline constexpr int nowhere = -1;

/// Where an instruction can pass control to.
struct Exit
{
    /// An item of the same sequence, or `nowhere`.
    int to = nowhere;
    /// It leads to code that the log does not print.
    bool isOpen = false;
};

struct Item
{
    Position position;
    Fingerprint print;
    double percent = 0;
    bool isHot = false;
    Exit next;
    Exit taken;
    /// Nothing is printed right above it.
    bool startsStretch = false;
    /// It follows a jump or a gap. Unlike blocks, such runs do not depend on which jumps into them were printed.
    bool startsRun = false;

    /// Its exits that stand for the `next` and the `taken` of its counterpart, whose branch may have the other sense.
    std::pair<Exit, Exit> exitsFacing(const Item& other) const
    {
        const bool isFlipped =
            print.condition && other.print.condition && print.condition->isNegated != other.print.condition->isNegated;
        return isFlipped ? std::pair(taken, next) : std::pair(next, taken);
    }
};

/// The instructions of some compilations in a row, without their padding.
using Sequence = std::vector<Item>;

Sequence sequenceOf(const Side& side, IndexRange compilations);

/// Padding, and the halts that fill the space after a method.
bool isFiller(const Operation& operation);

} // namespace asmheat
