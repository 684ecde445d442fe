#pragma once

#include "core/model/report.h"

namespace asmheat {

/// One fork's regions of one compiled method, merged by address. JMH often cuts a loop into several regions whose
/// margins overlap, so this, and not the region, is the unit that is analysed and shown.
struct Compilation
{
    Origin origin;
    /// Indices into the report's regions, ascending.
    std::vector<int> regions;
    /// By address, each address once.
    std::vector<Instruction> instructions;
    HeatTable heat;
    /// Whether unprinted code lies between an instruction and the one before it.
    std::vector<bool> gapBefore;
    std::string_view trailer;
    bool isHexDump = false;
    bool hidesHeat = false;

    std::optional<int> indexOf(Address address) const;
    IndexRange all() const { return {0, countOf(instructions)}; }
    /// Of the first event, as is the next.
    double heatIn(IndexRange rows) const { return valueOf(heat.sum(rows)); }
    double wholeHeat() const { return heatIn(all()); }
};

/// The region indices of each compilation that has code, in the order of their first regions.
std::vector<std::vector<int>> groupByCompilation(const Report& report);

/// Of those, the ones worth showing unasked, hottest first: what JMH printed, and of other listings those with 1% of
/// all the listed heat. Without any heat, all.
std::vector<std::vector<int>> hotCompilations(const Report& report);

Compilation mergeRegions(const Report& report, std::vector<int> regions);

} // namespace asmheat
