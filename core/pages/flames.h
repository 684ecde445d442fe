#pragma once

#include "core/pages/fact_page.h"
#include "core/profile/listing.h"

namespace asmheat {

/// A compilation's inline stacks as a flame graph, with the compiled method on top.
struct Flames
{
    explicit Flames(const Listing& listing);

    struct Box
    {
        /// Of the listing's `Inlining`. Absent for the instructions that no comment covers.
        std::optional<int> node;
        int depth = 0;
        /// As fractions of the whole width.
        double left = 0;
        double width = 0;
        /// How much of that is its own, as a fraction of the whole.
        double own = 0;
        QString title;
        /// `28.80%`, or without any heat `12 instructions`.
        QString amount;
        QString method;
    };

    /// Each comes before its callees, and the wider before the narrower.
    std::vector<Box> boxes;
    int depths = 1;
};

QString flamesCaveat();
FactTable tableOf(const Flames& flames);

} // namespace asmheat
