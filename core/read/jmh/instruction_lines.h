#pragma once

#include "core/read/jmh/heat_columns.h"
#include "core/read/jmh/interlude.h"
#include "core/read/jmh/line_cursor.h"

namespace asmheat {

/// Reads the lines of a listing up to the first that is no longer part of it, and gives each instruction the lines
/// above and below it that are its own.
class InstructionLines
{
public:
    /// The lines from `header` up to the cursor are the preamble of the first instruction.
    InstructionLines(LineCursor& cursor, LineCursor::Mark header, HeatColumns& columns, bool hasBanner);

    const std::vector<Instruction>& read();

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

    bool readLine();
    bool readAddressLine(Address address, std::string_view content);
    bool continuesAt(Address address);
    void endAt(Seam seam);
    bool isOwnMethodLine(std::string_view content) const;
    void readCommentLine();
    void claimLine();
    bool endsListing(std::string_view content) const;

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

} // namespace asmheat
