#pragma once

#include "core/profile/listing.h"

namespace asmheat {

struct SourceLine
{
    /// Of the first event, with that of the calls that are inlined there.
    double heat = 0;
    /// Ascending.
    std::vector<int> instructions;
};

/// By line number, for the file whose `sourceStemOf` is given.
std::map<int, SourceLine> linesOf(const Listing& listing, const QString& stem);

} // namespace asmheat
