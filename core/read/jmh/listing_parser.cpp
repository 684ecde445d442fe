#include "core/read/jmh/listing_parser.h"

#include "core/read/jmh/heat_columns.h"
#include "core/read/jmh/lines.h"
#include "core/read/jmh/lone_values.h"
#include "core/read/jmh/origin.h"
#include "core/read/jmh/snippets.h"
#include "core/read/jmh/tier.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// Zing prints `75 2d    jne 45`.
std::string_view withoutOpcodeBytes(std::string_view text)
{
    std::string_view rest = text;
    while (rest.size() > 2 && rest[2] == ' ' && isHexDigit(rest[0]) && isHexDigit(rest[1]))
        rest = trimmedLeft(rest.substr(2));
    return rest.size() < text.size() && !rest.empty() && isLetter(rest.front()) && !isHexDump(text) ? rest : text;
}

/// Reads the lines of a listing up to the first that is no longer part of it, and gives each instruction the lines
/// above and below it that are its own.
class InstructionLines
{
public:
    /// The lines from `header` up to the cursor are the preamble of the first instruction.
    InstructionLines(LineCursor& cursor, LineCursor::Mark header, HeatColumns& columns, bool hasBanner)
        : m_cursor(cursor)
        , m_columns(columns)
        , m_hasBanner(hasBanner)
        , m_header(header)
        , m_unclaimed(header)
    {
    }

    const std::vector<Instruction>& read()
    {
        while (!m_cursor.atEnd() && readLine()) {
        }
        return m_instructions;
    }

    std::optional<int> undecodedLine() const { return m_undecodedLine; }
    /// The first line that no instruction has claimed.
    LineCursor::Mark unclaimed() const { return m_unclaimed; }
    /// Whether someone's own words follow the last instruction.
    bool endsInProse() const { return !m_instructions.empty() && m_interlude.isByAuthor(); }
    bool hasLoneComments() const { return m_hasLoneComments; }

private:
    /// Where the code did not simply go on, and another listing may have begun.
    struct Seam
    {
        LineCursor::Mark mark;
        int instructionsAbove = 0;
    };

    bool readLine()
    {
        const std::string_view line = m_cursor.line();
        std::string_view content = withoutGutter(m_columns.read(line));
        const bool hasMargin = content.data() - line.data() > 1;
        if (content.starts_with(';') && !content.starts_with(";;")) {
            readCommentLine();
        } else if (const auto address = takeAddress(content)) {
            if (!hasMargin && m_hasBanner)
                m_columns.markSqueezed();
            return readAddressLine(*address, trimmedLeft(content));
        } else if (endsListing(content)) {
            return false;
        } else {
            m_interlude.add(line);
            m_interludeHasHeader = m_interludeHasHeader || (m_hasBanner && isListingHeader(content));
            m_cursor.advance();
        }
        return true;
    }

    bool readAddressLine(Address address, std::string_view content)
    {
        if (content.empty() ||
            content.starts_with(';')) { // A hex dump gives its comments an address line of their own.
            m_hasLoneComments = m_hasLoneComments || !content.empty();
            m_cursor.advance();
            return true;
        }
        if (!continuesAt(address))
            return false;
        const std::string_view text = trimmedRight(content.substr(0, content.find(';')));
        m_instructions.push_back({.address = address,
                                  .text = withoutOpcodeBytes(text),
                                  .comments = content.substr(text.size()),
                                  .preamble = m_cursor.between(m_unclaimed, m_cursor.mark()),
                                  .line = m_cursor.number()});
        if (isUndecodedByte(content) && !m_undecodedLine)
            m_undecodedLine = m_cursor.number();
        m_columns.keepRow();
        claimLine();
        m_lastAddress = address;
        m_interlude = {};
        m_interludeHasHeader = false;
        return true;
    }

    /// If not, it leaves the cursor below the listing's last instruction.
    bool continuesAt(Address address)
    {
        m_percent += m_columns.firstPercent();
        if (m_instructions.empty())
            return true;
        constexpr Address largestMethod = Address{1} << 20; // HotSpot's limit is below this.
        constexpr Address longestLine = 32;                 // Of a hex dump.
        const bool isAhead = address > m_lastAddress;
        const bool isNext = isAhead && address - m_lastAddress <= longestLine;
        const bool isFar = distanceBetween(address, m_lastAddress) > largestMethod;
        // JMH prints all that HotSpot did between a region's ends, other methods included.
        const bool isByAuthor = m_interlude.isByAuthor() && !m_interludeHasHeader;
        const bool isParted =
            m_hasBanner ? isByAuthor && (isFar || !isAhead) : isFar || m_interlude.hasFence || (isByAuthor && !isNext);
        if (isParted) {
            endAt({m_unclaimed, countOf(m_instructions)});
            return false;
        }

        if (isByAuthor || (!m_hasBanner && (!isNext || (!m_seam && m_unclaimed.offset != m_cursor.mark().offset))))
            m_seam = {m_unclaimed, countOf(m_instructions)};
        if (!m_seam || !exceedsWholeProfile(m_percent))
            return true;
        endAt(*m_seam);
        return false;
    }

    void endAt(Seam seam)
    {
        m_instructions.resize(seam.instructionsAbove);
        m_columns.keepOnlyRows(seam.instructionsAbove);
        m_unclaimed = seam.mark;
        m_cursor.moveTo(seam.mark);
    }

    void readCommentLine()
    {
        if (m_instructions.empty() || m_unclaimed.offset != m_cursor.mark().offset) {
            m_cursor.advance();
            return;
        }
        m_instructions.back().comments = spanning(m_instructions.back().comments, m_cursor.line());
        claimLine();
    }

    void claimLine()
    {
        m_cursor.advance();
        m_unclaimed = m_cursor.mark();
    }

    bool endsListing(std::string_view content) const
    {
        return isRule(content) || bannerTitle(content) || isRunLine(content) || content.starts_with("<total for") ||
               content.starts_with("PrintAssembly processed") ||
               (!m_hasBanner && isListingHeader(content) && !isOwnMethodLine(content));
    }

    /// Since JDK 24, padding comes between a method's header and its `# {method}` line.
    bool isOwnMethodLine(std::string_view content) const
    {
        if (!content.starts_with("# {method}"))
            return false;
        const std::string_view above = m_cursor.between(m_header, m_cursor.mark());
        return !above.contains("# {method}") &&
               (above.contains("Compiled method (") || above.contains("[Instructions begin]"));
    }

    LineCursor& m_cursor;
    std::optional<int> m_undecodedLine;
    HeatColumns& m_columns;
    bool m_hasBanner;
    LineCursor::Mark m_header;
    LineCursor::Mark m_unclaimed;
    std::vector<Instruction> m_instructions;
    /// The lines since the last instruction.
    Interlude m_interlude;
    bool m_interludeHasHeader = false;
    std::optional<Seam> m_seam;
    Address m_lastAddress = 0;
    double m_percent = 0;
    bool m_hasLoneComments = false;
};

/// Whether the cursor was above a total, which becomes the last row of `columns`.
bool readTotal(LineCursor& cursor, HeatColumns& columns)
{
    cursor.skipBlankLines();
    const std::string_view label = columns.read(cursor.line());
    // A web page may have swallowed the label, but a line that was cut short may lack a value as well.
    if (!columns.hasCells() || !(label.starts_with("<total") || (label.empty() && cursor.lineIsWhole())))
        return false;
    columns.keepRow();
    cursor.advance();
    return true;
}

/// Whether it has a total.
bool readEnd(LineCursor& cursor, HeatColumns& columns, const InstructionLines& lines, Region& region)
{
    const bool hasRule = isRule(trimmedLeft(cursor.line()));
    const bool isClosed = hasRule || columns.read(cursor.line()).starts_with("<total for");
    if (isClosed || (region.rank && !lines.endsInProse()))
        region.trailer = cursor.between(lines.unclaimed(), cursor.mark());
    else
        cursor.moveTo(lines.unclaimed()); // What follows a bare listing belongs to the run.
    region.isCut = region.rank && !isClosed;
    if (hasRule)
        cursor.advance();
    return isClosed && readTotal(cursor, columns);
}

void readWhyEmpty(Region& region, bool hasLoneComments)
{
    if (region.trailer.contains("<no assembly is recorded")) {
        region.body = RegionBody::Native;
    } else if (const auto size = after(region.trailer, "<region is too big"); !size.empty()) {
        region.body = RegionBody::TooBig;
        region.withheldLines = leadingInteger<std::int64_t>(after(size, "has"));
    } else if (hasLoneComments && !region.isCut) {
        region.body = RegionBody::OnlyComments;
    } else if (holdsCodeWithoutAddresses(region.trailer)) {
        region.body = RegionBody::NoAddresses;
    }
}

void identifyCode(Region& region, std::span<const Instruction> instructions)
{
    const Instruction& first = instructions.front();
    const bool isHex = isHexDump(first.text) && isHexDump(instructions[instructions.size() / 2].text);
    region.body = isHex ? RegionBody::HexDump : RegionBody::Instructions;
    if (!region.rank)
        region.origin = parseListingPreamble(first.preamble);
    else if (region.origin.method.isEmpty())
        region.origin.method = parseListingPreamble(first.preamble).method;
    else if (region.origin.method.printed() == "<unknown>"_L1)
        region.origin.stub = hottestStubIn(region);
    region.origin = withTier(region.origin);
}

/// Fills the region from the lines at the cursor, and appends it to the report.
void parseListing(LineCursor& cursor, LineCursor::Mark header, Region region, Report& report)
{
    const LineCursor::Mark belowHeader{cursor.mark().offset - header.offset, cursor.number()};
    const bool hasBanner = region.rank.has_value();
    const int mostCells = mostCellsOf(report);
    HeatColumns columns(mostCells);
    InstructionLines lines(cursor, header, columns, hasBanner);
    const std::vector<Instruction>& instructions = lines.read();
    const auto readAgain = [text = cursor.between(header, lines.unclaimed()), belowHeader, mostCells, hasBanner] {
        LineCursor ownCursor(text, belowHeader.number, ignoreProgress);
        ownCursor.moveTo(belowHeader);
        HeatColumns ownColumns(mostCells);
        return InstructionLines(ownCursor, {}, ownColumns, hasBanner).read();
    };
    region.instructions = {instructions.size(), readAgain};
    region.undecodedLine = lines.undecodedLine();

    const bool hasTotal = readEnd(cursor, columns, lines, region);
    auto [heat, unplacedRows] = columns.resolve(report);
    region.heat = std::move(heat);
    if (hasTotal) {
        region.total = region.heat.row(countOf(instructions));
        std::erase(unplacedRows, countOf(instructions));
    }
    const std::vector<int> uncertainRows = placeLoneValues(region, unplacedRows, report.resolution);
    if (instructions.empty())
        readWhyEmpty(region, lines.hasLoneComments());
    else
        identifyCode(region, instructions);

    region.uncertainValues = countOf(uncertainRows);
    if (!uncertainRows.empty()) {
        std::vector<Instruction> marked = instructions;
        for (const int row : uncertainRows)
            marked[row].heatUncertain = true;
        region.instructions = LazyList(std::move(marked));
    }
    report.regions.push_back(std::move(region));
}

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
    parseListing(cursor, cursor.mark(), std::move(region), report);
}

void parseBareListing(LineCursor& cursor, LineCursor::Mark header, Report& report)
{
    const int firstLine = cursor.number();
    parseListing(cursor, header, {.line = header.number}, report);
    if (report.regions.back().instructions.empty()) {
        report.hasLoneComments = report.hasLoneComments || report.regions.back().body == RegionBody::OnlyComments;
        report.regions.pop_back();
        while (!cursor.atEnd() && (cursor.number() <= firstLine || isAddressLine(cursor.line())))
            cursor.advance();
    }
}

} // namespace asmheat
