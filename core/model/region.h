#pragma once

#include "core/model/frame.h"
#include "core/model/heat.h"
#include "core/support/lazy_list.h"

#include <QString>

#include <string_view>

namespace asmheat {

using Address = std::uint64_t;

constexpr Address distanceBetween(Address one, Address other)
{
    return std::max(one, other) - std::min(one, other);
}

/// One address line of a listing. The views point into the buffers of the `Log`.
struct Instruction
{
    Address address = 0;
    std::string_view text;
    /// The rest of its line and the comment lines below, gutters included.
    std::string_view comments;
    /// Whole lines above it that belong to no instruction: markers, block comments, stray output.
    std::string_view preamble;
    int line = 0;
    /// The log lost its columns, and the totals do not settle which event a value belongs to.
    bool heatUncertain = false;
    /// `line` counts in the report's saved log.
    bool isFromSavedLog = false;
};

/// Whose code a region is. Each part is empty where the log does not say.
struct Origin
{
    /// As printed: `c2, level 4`, `interpreter`, `libjvm.so`…
    QString source;
    Method method;
    Tier tier = Tier::Unknown;
    std::optional<int> version;
    std::optional<int> compileId;

    /// Where JMH knows no name for a region: HotSpot's header of the stub that holds its heat.
    Method stub;

    const Method& name() const { return stub.isEmpty() ? method : stub; }

    /// JMH's tables do not know `stub`, so it does not count.
    bool operator==(const Origin& other) const
    {
        return source == other.source && method == other.method && version == other.version &&
               compileId == other.compileId;
    }
};

enum class RegionBody : std::uint8_t { Instructions, HexDump, TooBig, Native, OnlyComments, NoAddresses, Empty };

/// A `[Hottest Region N]`, or a listing that has no such banner.
struct Region
{
    std::optional<int> rank;
    int line = 0;
    Origin origin;
    RegionBody body = RegionBody::Empty;
    /// For a region that JMH called too big, the number of its lines.
    std::optional<std::int64_t> withheldLines;
    /// A suite has a million, of which a few hundred are ever looked at.
    LazyList<Instruction> instructions;
    /// The lines as they were printed, where `instructions` were decoded from hex.
    LazyList<Instruction> hexLines;
    /// One row per instruction.
    HeatTable heat;
    /// Empty where the log has no total line.
    Heat total;
    /// How many instructions are `heatUncertain`.
    int uncertainValues = 0;
    /// Whole lines below the last instruction.
    std::string_view trailer;
    /// The text ends, or something else begins, before the region's closing rule.
    bool isCut = false;
    /// It was decoded from hex, on which JMH shows only the samples that fall on the start of a line.
    bool hidesHeat = false;
    /// The first line on which the log's disassembler printed a byte that it could not decode.
    std::optional<int> undecodedLine;
    /// A whole method from the saved log. It repeats the heat of the printed regions within it.
    bool isRecovered = false;

    /// The sum of its lines, which need not be its `total`.
    Heat heatOfLines() const { return heat.sum({0, countOf(instructions)}); }
    Heat totalOrSum() const { return total.empty() ? heatOfLines() : total; }
};

} // namespace asmheat
