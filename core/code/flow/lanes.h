#pragma once

#include "core/code/flow/machine_code.h"

namespace asmheat {

/// All jumps to one target, which share a lane of the gutter.
struct ArrowBundle
{
    struct Source
    {
        int position;
        bool isBackEdge;
    };

    int target = 0;
    /// Ascending.
    std::vector<Source> sources;

    int top() const { return std::min(target, sources.front().position); }
    int bottom() const { return std::max(target, sources.back().position); }
};

/// Innermost lane first. The bundles of a lane are in order, and never overlap.
using Lanes = std::vector<std::vector<ArrowBundle>>;

/// Caps the gutter's width. Jumps that find no lane are shown as stubs.
inline constexpr int mostLanes = 12;

/// Lays out the jumps of `code`, with instruction indices as positions. Short jumps lie innermost.
Lanes assignLanes(const MachineCode& code);

} // namespace asmheat
