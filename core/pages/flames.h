#pragma once

#include "core/pages/fact_page.h"
#include "core/profile/profile.h"

namespace asmheat {

/// A call tree as a flame graph, with its roots on top.
struct Flames
{
    explicit Flames(const Profile& profile);

    struct Box
    {
        /// Of the call tree.
        int node = 0;
        bool isJava = true;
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
