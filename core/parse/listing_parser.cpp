#include "core/parse/listing_parser.h"

#include "core/parse/heat_columns.h"
#include "core/parse/lines.h"
#include "core/parse/lone_values.h"
#include "core/parse/origin.h"

namespace asmheat {

namespace {

/// Zing prints `75 2d    jne 45`.
std::string_view withoutOpcodeBytes(std::string_view text)
{
    std::string_view rest = text;
    while (rest.size() > 2 && rest[2] == ' ' && isHexDigit(rest[0]) && isHexDigit(rest[1]))
        rest = trimmedLeft(rest.substr(2));
    return !rest.empty() && isLetter(rest.front()) && !isHexDump(text) ? rest : text;
}

class ListingParser
{
public:
    ListingParser(LineCursor& cursor, LineCursor::Mark start, Region region, Profile& profile)
        : m_cursor(cursor)
        , m_profile(profile)
        , m_columns(profile)
        , m_region(std::move(region))
        , m_unclaimed(start)
    {
    }

    void run()
    {
        while (!m_cursor.atEnd() && readLine()) {
        }
        const bool hasRule = isRule(trimmedLeft(m_cursor.line()));
        const bool isClosed = hasRule || m_columns.read(m_cursor.line()).starts_with("<total for");
        if (isClosed || m_region.rank)
            m_region.trailer = m_cursor.between(m_unclaimed, m_cursor.mark());
        else
            m_cursor.moveTo(m_unclaimed); // What follows a bare listing belongs to the run.
        m_region.isCut = m_region.rank && !isClosed;

        if (hasRule)
            m_cursor.advance();
        const bool hasTotal = isClosed && readTotal();
        auto [heat, unplacedRows] = m_columns.resolve();
        m_region.heat = std::move(heat);
        if (hasTotal) {
            m_region.total = m_region.heat.row(countOf(m_region.instructions));
            std::erase(unplacedRows, countOf(m_region.instructions));
        }
        placeLoneValues(m_region, unplacedRows, m_profile.resolution);
        identifyCode();
        m_profile.regions.push_back(std::move(m_region));
    }

private:
    /// False at a line that is no longer part of the listing.
    bool readLine()
    {
        const std::string_view line = m_cursor.line();
        std::string_view content = withoutGutter(m_columns.read(line));
        const bool hasMargin = content.data() - line.data() > 1;
        if (const auto address = takeAddress(content)) {
            if (!hasMargin && m_region.rank)
                m_columns.markSqueezed();
            readAddressLine(*address, trimmedLeft(content));
        } else if (content.starts_with(';') && !content.starts_with(";;")) {
            readCommentLine();
        } else if (endsListing(content)) {
            return false;
        } else {
            readRemark(content);
        }
        return true;
    }

    void readAddressLine(Address address, std::string_view content)
    {
        const std::string_view text = trimmedRight(content.substr(0, content.find(';')));
        if (text.empty()) { // A hex dump gives its comments an address line of their own.
            m_cursor.advance();
            return;
        }
        m_region.instructions.push_back({.address = address,
                                         .text = withoutOpcodeBytes(text),
                                         .comments = content.substr(text.size()),
                                         .preamble = m_cursor.between(m_unclaimed, m_cursor.mark()),
                                         .line = m_cursor.number()});
        m_columns.keepRow();
        claimLine();
    }

    void readCommentLine()
    {
        if (m_region.instructions.empty() || m_unclaimed.offset != m_cursor.mark().offset) {
            m_cursor.advance();
            return;
        }
        std::string_view& comments = m_region.instructions.back().comments;
        comments = spanning(comments, m_cursor.line());
        claimLine();
    }

    void readRemark(std::string_view content)
    {
        if (content.starts_with("<no assembly is recorded")) {
            m_region.body = RegionBody::Native;
        } else if (content.starts_with("<region is too big")) {
            m_region.body = RegionBody::TooBig;
            m_region.withheldLines = leadingInteger<std::int64_t>(after(content, "has"));
        }
        m_cursor.advance();
    }

    void claimLine()
    {
        m_cursor.advance();
        m_unclaimed = m_cursor.mark();
    }

    bool endsListing(std::string_view content) const
    {
        return isRule(content) || bannerTitle(content) || isRunLine(content) || content.starts_with("<total for") ||
               content.starts_with("PrintAssembly processed") || (!m_region.rank && isListingHeader(content));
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

    void identifyCode()
    {
        auto& instructions = m_region.instructions;
        if (instructions.empty())
            return;
        instructions.shrink_to_fit();
        const bool isHex =
            isHexDump(instructions.front().text) && isHexDump(instructions[instructions.size() / 2].text);
        m_region.body = isHex ? RegionBody::HexDump : RegionBody::Instructions;
        if (!m_region.rank)
            m_region.origin = parseListingPreamble(instructions.front().preamble);
        else if (m_region.origin.method.isEmpty())
            m_region.origin.method = parseListingPreamble(instructions.front().preamble).method;
    }

    LineCursor& m_cursor;
    Profile& m_profile;
    HeatColumns m_columns;
    Region m_region;
    /// The first line that no instruction has claimed.
    LineCursor::Mark m_unclaimed;
};

} // namespace

void parseRegion(LineCursor& cursor, int rank, Profile& profile)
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
    ListingParser(cursor, cursor.mark(), std::move(region), profile).run();
}

void parseBareListing(LineCursor& cursor, LineCursor::Mark header, Profile& profile)
{
    const int firstLine = cursor.number();
    ListingParser(cursor, header, Region{.line = header.number}, profile).run();
    if (profile.regions.back().instructions.empty()) {
        profile.regions.pop_back();
        while (!cursor.atEnd() && (cursor.number() <= firstLine || isAddressLine(cursor.line())))
            cursor.advance();
    }
}

} // namespace asmheat
