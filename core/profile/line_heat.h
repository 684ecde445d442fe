#pragma once

#include "core/profile/profile.h"

namespace asmheat {

struct SourceLine
{
    /// The outermost that has code there.
    Method method;
    /// With that of what the line calls. Recursion counts once.
    double heat = 0;
    /// It calls a method that other code may call too, whose heat cannot be split, and is left out.
    bool hasSharedCallee = false;
    /// The part of its heat that lies far from any comment, and may be a neighbour's.
    double vague = 0;
    /// Those that end in this line, and have no earlier entry there.
    std::vector<int> stacks;

    bool isVague() const { return vague > heat / 2; }
};

/// By line number.
using SourceLines = std::map<int, SourceLine>;

/// By `Method::sourceStem`, for the files of the entries that are wanted.
std::map<QString, SourceLines> linesOf(const Attribution& attribution,
                                       const std::function<bool(const StackEntry&)>& isWanted);
SourceLines linesOf(const Attribution& attribution, const QString& stem);

} // namespace asmheat
