#include "core/read/jmh/listing_parser.h"

#include "core/read/jmh/heat_columns.h"
#include "core/read/jmh/instruction_lines.h"
#include "core/read/jmh/lines.h"
#include "core/read/jmh/lone_values.h"
#include "core/read/jmh/origin.h"
#include "core/read/jmh/tier.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// Enough to read the instructions of a listing a second time, when they are needed.
struct Rereader
{
    std::string_view lines;
    LineCursor::Mark belowHeader;
    int mostCells;
    bool hasBanner;

    std::vector<Instruction> operator()() const
    {
        LineCursor cursor(lines, belowHeader.number, ignoreProgress);
        cursor.moveTo(belowHeader);
        HeatColumns columns(mostCells);
        return InstructionLines(cursor, {}, columns, hasBanner).read();
    }
};

class ListingParser
{
public:
    ListingParser(LineCursor& cursor, Region region, Report& report)
        : m_cursor(cursor)
        , m_report(report)
        , m_columns(mostCellsOf(report))
        , m_region(std::move(region))
    {
    }

    void run(LineCursor::Mark header)
    {
        const LineCursor::Mark belowHeader{m_cursor.mark().offset - header.offset, m_cursor.number()};
        const bool hasBanner = m_region.rank.has_value();
        InstructionLines lines(m_cursor, header, m_columns, hasBanner);
        const std::vector<Instruction>& instructions = lines.read();
        m_region.undecodedLine = lines.undecodedLine();
        const Rereader reread{m_cursor.between(header, lines.unclaimed()), belowHeader, mostCellsOf(m_report),
                              hasBanner};
        m_region.instructions = {instructions.size(), reread};
        const std::vector<int> uncertainRows = resolveHeat(readEnd(lines));
        if (instructions.empty())
            readWhyEmpty(lines.hasLoneComments());
        else
            identifyCode(instructions);

        m_region.uncertainValues = countOf(uncertainRows);
        if (!uncertainRows.empty()) {
            std::vector<Instruction> marked = instructions;
            for (const int row : uncertainRows)
                marked[row].heatUncertain = true;
            m_region.instructions = LazyList(std::move(marked));
        }
        m_report.regions.push_back(std::move(m_region));
    }

private:
    /// Whether it has a total.
    bool readEnd(const InstructionLines& lines)
    {
        const LineCursor::Mark unclaimed = lines.unclaimed();
        const bool hasRule = isRule(trimmedLeft(m_cursor.line()));
        const bool isClosed = hasRule || m_columns.read(m_cursor.line()).starts_with("<total for");
        if (isClosed || (m_region.rank && !lines.endsInProse()))
            m_region.trailer = m_cursor.between(unclaimed, m_cursor.mark());
        else
            m_cursor.moveTo(unclaimed); // What follows a bare listing belongs to the run.
        m_region.isCut = m_region.rank && !isClosed;
        if (hasRule)
            m_cursor.advance();
        return isClosed && readTotal();
    }

    /// Returns the rows whose event stays uncertain.
    std::vector<int> resolveHeat(bool hasTotal)
    {
        auto [heat, unplacedRows] = m_columns.resolve(m_report);
        m_region.heat = std::move(heat);
        if (hasTotal) {
            m_region.total = m_region.heat.row(countOf(m_region.instructions));
            std::erase(unplacedRows, countOf(m_region.instructions));
        }
        return placeLoneValues(m_region, unplacedRows, m_report.resolution);
    }

    void readWhyEmpty(bool hasLoneComments)
    {
        if (m_region.trailer.contains("<no assembly is recorded")) {
            m_region.body = RegionBody::Native;
        } else if (const auto size = after(m_region.trailer, "<region is too big"); !size.empty()) {
            m_region.body = RegionBody::TooBig;
            m_region.withheldLines = leadingInteger<std::int64_t>(after(size, "has"));
        } else if (hasLoneComments && !m_region.isCut) {
            m_region.body = RegionBody::OnlyComments;
        } else if (holdsCodeWithoutAddresses(m_region.trailer)) {
            m_region.body = RegionBody::NoAddresses;
        }
    }

    bool readTotal()
    {
        m_cursor.skipBlankLines();
        const std::string_view label = m_columns.read(m_cursor.line());
        // A web page may have swallowed the label, but a line that was cut short may lack a value as well.
        if (!m_columns.hasCells() || !(label.starts_with("<total") || (label.empty() && m_cursor.lineIsWhole())))
            return false;
        m_columns.keepRow();
        m_cursor.advance();
        return true;
    }

    void identifyCode(std::span<const Instruction> instructions)
    {
        const Instruction& first = instructions.front();
        const bool isHex = isHexDump(first.text) && isHexDump(instructions[instructions.size() / 2].text);
        m_region.body = isHex ? RegionBody::HexDump : RegionBody::Instructions;
        if (!m_region.rank)
            m_region.origin = parseListingPreamble(first.preamble);
        else if (m_region.origin.method.isEmpty())
            m_region.origin.method = parseListingPreamble(first.preamble).method;
        else if (m_region.origin.method.printed() == "<unknown>"_L1)
            m_region.origin.stub = hottestStubIn(m_region);
        m_region.origin = withTier(m_region.origin);
    }

    LineCursor& m_cursor;
    Report& m_report;
    HeatColumns m_columns;
    Region m_region;
};

} // namespace

void parseRegion(LineCursor& cursor, int rank, Report& report)
{
    Region region{.rank = rank, .line = cursor.number()};
    cursor.advance();
    cursor.skipBlankLines();
    const std::string_view header = trimmed(cursor.line());
    if (!cursor.atEnd() && !isAddressLine(header) && !withoutGutter(header).starts_with(';') && !isRule(header) &&
        !bannerTitle(header) && !isRunLine(header)) {
        region.origin = parseRegionHeader(header);
        cursor.advance();
    }
    ListingParser(cursor, std::move(region), report).run(cursor.mark());
}

void parseBareListing(LineCursor& cursor, LineCursor::Mark header, Report& report)
{
    const int firstLine = cursor.number();
    ListingParser(cursor, Region{.line = header.number}, report).run(header);
    if (report.regions.back().instructions.empty()) {
        report.hasLoneComments = report.hasLoneComments || report.regions.back().body == RegionBody::OnlyComments;
        report.regions.pop_back();
        while (!cursor.atEnd() && (cursor.number() <= firstLine || isAddressLine(cursor.line())))
            cursor.advance();
    }
}

} // namespace asmheat
