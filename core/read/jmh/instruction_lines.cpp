#include "core/read/jmh/instruction_lines.h"

#include "core/read/jmh/lines.h"
#include "core/read/jmh/origin.h"
#include "core/read/jmh/undecoded.h"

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
    , m_unclaimed(header)
{
}

std::vector<Instruction> InstructionLines::read()
{
    while (!m_cursor.atEnd() && readLine()) {
    }
    return std::move(m_instructions);
}

InstructionLines::Skimmed InstructionLines::skim()
{
    m_keepsAll = false;
    const std::vector<Instruction> kept = read();
    return {m_count, kept.empty() ? std::nullopt : std::optional(kept.front())};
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
        readAddressLine(*address, trimmedLeft(content));
    } else if (endsListing(content)) {
        return false;
    } else {
        m_cursor.advance();
    }
    return true;
}

void InstructionLines::readAddressLine(Address address, std::string_view content)
{
    if (content.empty() || content.starts_with(';')) { // A hex dump gives its comments an address line of their own.
        m_cursor.advance();
        return;
    }
    if (++m_count == 1 || m_keepsAll) {
        const std::string_view text = trimmedRight(content.substr(0, content.find(';')));
        m_instructions.push_back({.address = address,
                                  .text = withoutOpcodeBytes(text),
                                  .comments = content.substr(text.size()),
                                  .preamble = m_cursor.between(m_unclaimed, m_cursor.mark()),
                                  .line = m_cursor.number()});
    }
    if (isUndecodedByte(content) && !m_undecodedLine)
        m_undecodedLine = m_cursor.number();
    m_columns.keepRow();
    claimLine();
}

void InstructionLines::readCommentLine()
{
    if (m_instructions.empty() || m_unclaimed.offset != m_cursor.mark().offset) {
        m_cursor.advance();
        return;
    }
    if (Instruction& last = m_instructions.back(); m_count == countOf(m_instructions))
        last.comments = spanning(last.comments, m_cursor.line());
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
           content.starts_with("PrintAssembly processed") || (!m_hasBanner && isListingHeader(content));
}

} // namespace asmheat
