#pragma once

#include "core/profile/attribution/attribution.h"
#include "core/profile/heat_scale.h"

namespace asmheat {

// The two ways from samples to an attribution, and what they need.

/// What attribution needs to know of a fork besides its samples.
struct CodeSource
{
    const ForkRef& fork;
    /// The fork's, or a copy with other heat.
    const Report& report;
    /// For the regions of one compilation.
    std::function<const ProfiledCode&(const std::vector<int>& regions)> codeOf;
};

/// For the chosen ones of the report's `samples`, of which its first column of heat must be made.
Attribution attributeWithStacks(const CodeSource& source, const SampleChoice& chosen);

/// For perfasm, whose sample is a weight at an address, or only in a method.
Attribution attributeWithoutStacks(const CodeSource& source, const HeatScale& scale);

/// Takes stacks that each begin at a compiled method or a stub, and finds the calls between them. A callee's stacks go
/// on from its caller's only where no other sampled code could have called it.
Attribution withCallers(Attribution own);

} // namespace asmheat
