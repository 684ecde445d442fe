#pragma once

#include "core/profile/listing.h"

namespace asmheat {

struct SourceLine
{
    /// Of the first event in the whole fork, with that of what the line calls.
    double heat = 0;
    /// It calls a method that other lines call too, whose heat cannot be split, and is left out.
    bool hasSharedCallee = false;
    /// Most of its heat lies far from any comment, and may be a neighbour's.
    bool isVague = false;
    /// Of the listing, ascending.
    std::vector<int> instructions;
};

/// By line number, for the file whose `sourceStemOf` is given.
std::map<int, SourceLine> linesOf(const Listing& listing, const QString& stem);

} // namespace asmheat
