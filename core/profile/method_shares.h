#pragma once

#include "core/model/log.h"

namespace asmheat {

/// One compilation, stub or native function, or without a method the part of one source that JMH does not list.
struct MethodShare
{
    Origin origin;

    /// Of the first event, as printed. It includes what is not printed as code.
    double heat = 0;
    /// The profile's regions that are of it. Those with instructions come first.
    std::vector<int> regions;
    /// Its heat is too small for JMH's tables to name it, and is part of another share's.
    bool isCountedElsewhere = false;
};

/// Splits all of a fork's samples, joining JMH's tables with the regions and the saved files. Hottest first.
std::vector<MethodShare> methodSharesOf(const Report& report);
/// The origin of a row of one of the profile's tables, with what its printed region adds.
Origin originOfRow(const Report& report, const SummaryTable& table, int row);

} // namespace asmheat
