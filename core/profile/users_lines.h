#pragma once

#include "core/profile/profile.h"

namespace asmheat {

/// A line of the user's code, with all that it calls.
struct UsersLine
{
    struct Callee
    {
        /// In the call tree: its heaviest node below the line.
        int node = 0;
        double heat = 0;
    };

    JavaLine java;
    double heat = 0;
    /// Most of its heat lies far from any comment, and may be a neighbour's.
    bool isVague = false;
    /// What most of that time is in, heaviest first. Empty where it is the line's own.
    std::vector<Callee> mostlyIn;
};

/// Those with samples, heaviest first.
std::vector<UsersLine> usersLinesOf(const Profile& profile);

/// The hottest instruction that is of the line, or that the line calls something with.
std::optional<InstructionRef> instructionOfLine(const Attribution& attribution, const JavaLine& line);

} // namespace asmheat
