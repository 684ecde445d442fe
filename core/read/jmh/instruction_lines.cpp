#include "core/read/jmh/instruction_lines.h"

#include "core/read/jmh/lines.h"
#include "core/read/jmh/origin.h"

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

} // namespace

InstructionLines::InstructionLines(LineCursor& cursor, LineCursor::Mark header, HeatColumns& columns, bool hasBanner)
    : m_cursor(cursor)
    , m_columns(columns)
    , m_hasBanner(hasBanner)
    , m_header(header)
    , m_unclaimed(header)
{
}

const std::vector<Instruction>& InstructionLines::read()
{
    while (!m_cursor.atEnd() && readLine()) {
    }
    return m_instructions;
}

bool InstructionLines::readLine()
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

bool InstructionLines::readAddressLine(Address address, std::string_view content)
{
    if (content.empty() || content.starts_with(';')) { // A hex dump gives its comments an address line of their own.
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
bool InstructionLines::continuesAt(Address address)
{
    m_percent += m_columns.firstPercent();
    if (m_instructions.empty())
        return true;
    constexpr Address longestLine = 32; // Of a hex dump.
    const bool isAhead = address > m_lastAddress;
    const bool isNext = isAhead && address - m_lastAddress <= longestLine;
    const bool isFar = distanceBetween(address, m_lastAddress) > largestMethod;
    // JMH prints all that HotSpot did between a region's ends, other methods included.
    const bool isByAuthor = m_interlude.isByAuthor() && !m_interludeHasHeader;
    const bool isParted =
        m_hasBanner ? isByAuthor && (isFar || !isAhead) : isFar || m_interlude.hasFence() || (isByAuthor && !isNext);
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

void InstructionLines::endAt(Seam seam)
{
    m_instructions.resize(seam.instructionsAbove);
    m_columns.keepOnlyRows(seam.instructionsAbove);
    m_unclaimed = seam.mark;
    m_cursor.moveTo(seam.mark);
}

void InstructionLines::readCommentLine()
{
    if (m_instructions.empty() || m_unclaimed.offset != m_cursor.mark().offset) {
        m_cursor.advance();
        return;
    }
    m_instructions.back().comments = spanning(m_instructions.back().comments, m_cursor.line());
    claimLine();
}

void InstructionLines::claimLine()
{
    m_cursor.advance();
    m_unclaimed = m_cursor.mark();
}

bool InstructionLines::endsListing(std::string_view content) const
{
    return isRule(content) || bannerTitle(content) || isRunLine(content) || content.starts_with("<total for") ||
           content.starts_with("PrintAssembly processed") ||
           (!m_hasBanner && isListingHeader(content) && !isOwnMethodLine(content));
}

/// Since JDK 24, padding comes between a method's header and its `# {method}` line.
bool InstructionLines::isOwnMethodLine(std::string_view content) const
{
    if (!content.starts_with("# {method}"))
        return false;
    const std::string_view above = m_cursor.between(m_header, m_cursor.mark());
    return !above.contains("# {method}") &&
           (above.contains("Compiled method (") || above.contains("[Instructions begin]"));
}

} // namespace asmheat
